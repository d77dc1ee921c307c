"""How a drive is played, in words for the pages and the printed sheets."""

from beetle_kiosk.drive.referee.state import Plan


def moving(plan: Plan) -> str:
    return {
        "both": "Highest moves to the next table, lowest to the one before",
        "winners": "Highest at each table moves to the next",
        "none": "Everyone keeps their seat",
    }[plan.movement]


def scoring(plan: Plan) -> str:
    if plan.scoring == "wins":
        return "A point for each round won"
    return f"A point a part, and {plan.bonus} more for the call" if plan.bonus else "A point a part"
