"""What is known of a genome: its sequence, genes, motifs, loops and variants."""
