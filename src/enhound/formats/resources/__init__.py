"""The reference files that `enhound download` fetches."""
