"""Round 7 of the Battle for Riddler Nation survives only as a picture. Who entered, and what would have won?

Give that picture's path (docs/python.md says where to find it), or nothing to use the made-up contest.
"""

import sys
from pathlib import Path

import riddler

picture = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("contest.png")
scouted = riddler.scout(picture)
entries, castles = scouted.field.shape
print(f"The picture shows {entries} entries for {castles} castles.")
for status in ("read", "inferred", "open"):
    print(f"  {scouted.status.count(status):4} rows are {status}")

winner, best = scouted.standings[0], scouted.best
print(f"The winner, {winner.plan}, scored {winner.score}.")
print(f"{best.plan} would have scored {best.score}: {'proved' if best.proved else 'perhaps'} the best there is.")

bracket = riddler.blotto.knockout(scouted.field, keep_order=True)
print(f"In a knock-out, rows {bracket.final[0]} and {bracket.final[1]} meet in the final, and {bracket.winner} wins.")
