"""The tables of `gap`, `regret` and `fit-estimate`."""

from fivefold.lab.reporting.cells import ABSENT, Table, difference, estimate, number, period, record, share
from fivefold.lab.results import Result

REACH = {
    "certain": "Another second guess made three certain",
    "likelier": "Another second guess made three likelier",
    "no likelier": "No second guess gave a better chance",
}


def gap_tables(result: Result) -> list[Table]:
    sides = [result["usual"], result["for_three"]]
    days = [
        [
            game["date"],
            " ".join(game["guesses"]).upper(),
            number(game["words_after_opener"], ","),
            share(game["chance"]),
            share(game["best_chance"]),
            f"{game['length']} > {game['length_for_three']}",
        ]
        for game in result.get("games", ())
        if game["length"] > 3
    ]
    rows = [
        ["Won within three", *(str(side["within_three"]) for side in sides)],
        ["Chance of that after the opener", *(share(side["chance"]) for side in sides)],
        ["Mean guesses", *(number(side["mean"]) for side in sides)],
        ["Lost", *(str(side["losses"]) for side in sides)],
    ]
    pairing = result["paired_guesses"]
    remark = (
        f"Days that playing for three brings within three: {result['rescued']}; that it pushes past three: "
        f"{result['spoiled']}. It changes the mean by {difference(pairing)}; wins/ties/losses {record(pairing)}."
    )
    headings = ["Day", "Guesses", "Words after opener", "Chance of three", "At best", "Playing for three"]
    return [
        *([Table("Days that took four or more", headings, days, words=2)] if days else []),
        Table(
            f"{result['long']} of {result['days']} days took four or more, {period(result)}",
            ["After the opener", "Days"],
            [[REACH[reach], str(count)] for reach, count in result["reach"].items()],
        ),
        Table("Playing for three, from the same opener", ["", "Usual play", "For three"], rows, remark=remark),
    ]


def regret_tables(result: Result) -> list[Table]:
    sizes, overall = result["sizes"], result["sizes"][-1]["players"]
    rows = [
        [
            name,
            *(number(size["players"][name]["mean"], ".4f") if size["players"] else ABSENT for size in sizes),
            number(figures["worst"]),
            share(figures["optimal"]),
        ]
        for name, figures in overall.items()
    ]
    counts = [
        [label, *(str(size[name]) for size in sizes), "", ""]
        for label, name in (("Positions solved", "solved"), ("Out of reach", "out_of_reach"))
    ]
    headings = ["Words left", *(size["size"] for size in sizes), "Worst", "Best move"]
    remark = "Mean guesses that one move gives away, against the exact optimum over every word left."
    return [Table(f"Regret, {result['profile']['name']}, {period(result)}", headings, rows + counts, remark=remark)]


def estimate_tables(result: Result) -> list[Table]:
    orders = result["orders"]
    rows = [
        [
            name,
            share(order["accuracy"]),
            number(order["first_regret"], ".5f"),
            number(order["shortlist_regret"], ".5f"),
            number(order["nodes"], ",.0f"),
            number(1 - order["nodes"] / orders["bound"]["nodes"] if orders["bound"]["nodes"] else None, "+.1%"),
            number(order["measuring_nodes"], ",.0f"),
        ]
        for name, order in orders.items()
    ]
    verdicts = [
        [
            job,
            result[key]["rival"],
            estimate(result[key]["difference"], result[key]["interval"], form),
            "yes" if result[key]["adopt"] else "no",
        ]
        for job, key, form in (
            ("Search: nodes, measuring included", "for_search", "+,.0f"),
            ("Shortlist: regret", "for_shortlist", "+.5f"),
        )
    ]
    splits = "; ".join(f"{name} {one['size']}, {one['from']} to {one['to']}" for name, one in result["splits"].items())
    counts = f"Exact labels: {result['labels']:,}. Positions: {splits}; out of reach {result['out_of_reach']}."
    terms = ", ".join(f"{name} {value:+.4f}" for name, value in result["coefficients"].items())
    headings = ["Order", "Pairs right", "Regret of first", "Of shortlist", "Nodes", "Saved", "Nodes to measure"]
    return [
        Table(f"Ordering estimates, {period(result)}", headings, rows, remark=counts),
        Table(
            "The ridge against the engine",
            ["Job", "Rival", "Difference (95% interval)", "Adopt"],
            verdicts,
            words=2,
            remark=f"Coefficients, with a penalty of {result['penalty']:g}: {terms}.",
        ),
    ]
