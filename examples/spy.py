"""A spy tells you the enemy's plan. How few soldiers do you need to beat their 100?"""

from pathlib import Path

from riddler import blotto

even = blotto.spy(against=[10] * 10)
print(f"An even spread falls to {even.soldiers} soldiers, sent as {even.plan}.")

field = blotto.spy(Path(__file__).with_name("contest.csv"))
overpaid = sum(entry.greedy > entry.soldiers for entry in field.entries)
print(f"Taking the cheapest castles first overpays against {overpaid} of {len(field.entries)} entries.")

worst = blotto.spy()
print(f"{worst.soldiers} soldiers beat anyone, and {worst.enemy} needs them all.")
