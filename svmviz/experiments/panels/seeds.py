"""What Compare says of its repeats: beside the plots, in its table, and in its script."""

from collections.abc import Iterator, Mapping

from svmviz.core.numbers import percent
from svmviz.experiments.panels.blocks import Block, Figures, Prose
from svmviz.locale import _
from svmviz.models.fitted import Fitted
from svmviz.models.repeats import SEEDS, Repeats
from svmviz.stage.specs import Standings


def rate(share: float) -> str:
    """0% is kept for no mistakes at all."""
    return "< 0.1%" if 0 < share < 0.0005 else percent(share)


def standings(repeats: Repeats) -> Standings:
    done, perceptron = len(repeats.seeds), _("Perceptron")
    headline, caveats = "", []
    if {"SMO", perceptron} <= repeats.mistakes.keys():
        wins, ties, losses = repeats.duel("SMO", perceptron)
        headline = _(
            "On test points, the SVM (SMO) beat the perceptron on {wins} of {done} seeds, tied on "
            "{ties} and lost on {losses}."
        ).format(wins=wins, done=done, ties=ties, losses=losses)
        if repeats.unconverged:
            message = _(
                "The perceptron did not converge on {count} of them. It is tested where its run "
                "ends, not at the pocket's line."
            )
            caveats.append(message.format(count=repeats.unconverged))
    if done < SEEDS:
        message = _("The page's budget ended after {done} of {seeds} seeds.")
        caveats.append(message.format(done=done, seeds=SEEDS))
    errors = [(name, rate(n.mean() / repeats.tested)) for name, n in repeats.mistakes.items()]
    return Standings(headline=headline, caveats=caveats, heading=_("Mean test error"), rows=errors)


def table(repeats: Repeats) -> Iterator[Block]:
    headings = _("Mean test error"), _("Lowest"), _("Highest")
    yield Prose("subtitle", _("Test error over many seeds"))
    yield Figures(
        {
            name: {
                heading: rate(value / repeats.tested)
                for heading, value in zip(headings, (n.mean(), n.min(), n.max()), strict=True)
            }
            for name, n in repeats.mistakes.items()
        }
    )
    if repeats.is_fresh:
        method = _(
            "Each seed from {first} to {last} draws the example again. Every model is trained on "
            "it, and tested on the same {count:,} fresh points."
        )
    else:
        method = _(
            "Each seed from {first} to {last} shuffles the data set and holds out {count:,} "
            "points. Every model is trained on the rest, and tested on those."
        )
    first, last = repeats.seeds[0], repeats.seeds[-1]
    notes = [
        method.format(first=first, last=last, count=repeats.tested),
        _("A tie is an equal number of mistakes. The perceptron is tested where its run ends."),
    ]
    if repeats.unfinished:
        message = _("SMO stopped short of its optimum on {count} of these seeds.")
        notes.append(message.format(count=repeats.unfinished))
    if repeats.overflowed:
        message = _("Left out, because their numbers overflowed: {models}.")
        notes.append(message.format(models=", ".join(repeats.overflowed)))
    yield Prose("caption", " ".join(notes))


def source(repeats: Repeats, models: Mapping[str, Fitted]) -> str:
    """The end of a script in which `ours` is SMO's model."""

    def call(name: str) -> str:
        estimator = models[name].estimator
        package, module, *_rest = type(estimator).__module__.split(".")
        prefix = package if package == "svmviz" else f"{package}.{module}"
        return "ours" if name == "SMO" else f"{prefix}.{' '.join(repr(estimator).split())}"

    listed = "".join(f"    {call(name)},\n" for name in repeats.mistakes)
    return f"""
from svmviz.models.repeats import drawn

recipe = {dict(repeats.recipe)!r}
seeds = {repeats.seeds}
problems = [drawn(recipe, seed, {repeats.share}, {repeats.standardise}) for seed in seeds]
print("Over", len(seeds), "seeds")
for model in [
{listed}]:
    errors = [
        1 - sklearn.clone(model).fit(*one.training).score(one.X[one.test], one.y[one.test])
        for one in problems
    ]
    print(f"  Mean test error of {{type(model).__name__}}: {{np.mean(errors):.1%}}")
"""
