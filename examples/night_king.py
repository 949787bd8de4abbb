"""The living who fall rise and fight for the dead. How many living does an even chance take?"""

from riddler import night_king

print(f"Nine living beat three dead with a chance of {night_king.odds(3, 9, exact=True).exact}.")
for dead in (10, 100, 1000, 1_000_000):
    print(f"Against {dead:,} dead, an even chance takes {night_king.needed(dead):,} living.")

battle = night_king.outcomes(10, 110)
print(f"110 against 10 win {battle.probability:.1%} of the time. Their survivors are drawn in survivors.png.")
battle.chart().save("survivors.png")
