"""`make bench`: time us and the standard libraries side by side. Arguments pick rows by name."""

import sys

from tests.benchmarks import classifier, network, page, report, series, text
from tests.benchmarks.harness import fastest

print("| work | ours | peer | peer's best setting | ratio | MB, ours / peer |")
print("| :-- | --: | --: | :-- | --: | --: |")
for module in report, page, classifier, text, series, network:
    for name, make in module.ROWS:
        if all(word.lower() in name.lower() for word in sys.argv[1:]):
            case = make()
            ours, peer = fastest(case.ours, case), fastest(case.peer, case)
            cells = [name, f"{ours.seconds:.3g} s", f"{peer.seconds:.3g} s", peer.setting]
            cells += [f"{peer.seconds / ours.seconds:.1f}×"]
            elsewhere = module in (report, page)  # the work is done by other processes
            memory = "" if elsewhere else f"{ours.megabytes:.0f} / {peer.megabytes:.0f}"
            print(f"| {' | '.join(cells)} | {memory} |", flush=True)
