"""Print the accuracy of the bundled models, with 95% intervals, as Markdown tables."""

import math

import accuracy_enhancers
import accuracy_enhancers_mouse
import accuracy_gep
import accuracy_links
import accuracy_links_genes
import accuracy_reptile


def cell(value):
    return f"{value:.3g}" if isinstance(value, float) else str(value or "")


def main():
    print("| Test | enhound | 95% interval | Baseline |\n|---|---|---|---|")
    for method in (accuracy_reptile, accuracy_gep):
        for test, value, low, high, baseline in method.rows():
            interval = "" if math.isnan(low) else f"{cell(low)} to {cell(high)}"
            print("|", " | ".join(map(cell, (test, value, interval, baseline))), "|")
    accuracy_enhancers.main()
    accuracy_enhancers_mouse.main()
    accuracy_links.main()
    accuracy_links_genes.main()


if __name__ == "__main__":
    main()
