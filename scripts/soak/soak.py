"""Long checks of the server through the Python package, on loopback. The exit status is 1 if one fails."""

import argparse
import sys

from lifecycle import START_METHODS, count_leftovers
from memory import soak_memory


def main() -> bool:
    parser = argparse.ArgumentParser(prog="npm run soak --", description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="environments for each start method; 0 skips this")
    parser.add_argument("--steps", type=int, default=10_000_000, help="steps of the memory check; 0 skips it")
    parser.add_argument("--workers", type=int, default=0, help="the server's threads in the memory check")
    args = parser.parse_args()
    passed = True
    for method in START_METHODS if args.rounds > 0 else []:
        leftovers = count_leftovers(args.rounds, method)
        print(f"{args.rounds} environments, start method {method}: {leftovers} servers left behind")
        passed &= leftovers == 0
    if args.steps > 0:
        passed &= soak_memory(args.steps, args.workers)
    print("Passed" if passed else "FAILED")
    return passed


if __name__ == "__main__":
    sys.exit(not main())
