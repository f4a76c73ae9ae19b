"""A short list of cases in which every two values meet, with both their settings in view."""

from itertools import combinations, product

from svmviz.core.setting_kinds import Choice, Count, Number, Text, Toggle


def values_of(setting):
    """From its declaration alone, so that a new setting joins without being named."""
    if isinstance(setting, Toggle):
        return [False, True]
    if isinstance(setting, Choice):
        return list(setting.options)
    if isinstance(setting, Count) and setting.names:
        return list(setting.names)[:2]
    if isinstance(setting, Count | Number):
        return list(dict.fromkeys([setting.default, setting.low, setting.high]))
    if isinstance(setting, Text) and setting.label:
        return [setting.default, "1/x1 - x2", setting.default[:-3] + "("]
    return [setting.default]


def cover(values, needs, rng):
    """`values` are each factor's, and `needs` the values of others that it is shown with."""

    def choices(*chosen):
        """What each factor may be, if these are all to be in view. None if they cannot be."""
        left = dict(values)
        for name, value in chosen:
            for other, allowed in {**needs.get(name, {}), name: [value]}.items():
                left[other] = [one for one in left[other] if one in allowed]
        return left if all(left.values()) else None

    def in_view(case):
        wanted = ((name, needs.get(name, {}).items()) for name in values if name in case)
        shown = (n for n, its in wanted if all(case.get(k, ok[0]) in ok for k, ok in its))
        return [(name, case[name]) for name in shown]

    varied = [name for name in values if len(values[name]) > 1]
    pairs = (
        ((first, a), (second, b))
        for first, second in combinations(varied, 2)
        for a, b in product(values[first], values[second])
    )
    missing = dict.fromkeys(pair for pair in pairs if choices(*pair))
    cases = []
    while missing:
        left, case = choices(*next(iter(missing))), {}
        for name in sorted(values, key=lambda name: (len(left[name]) > 1, rng.random())):
            gain = {
                value: sum(
                    (other, (name, value)) in missing or ((name, value), other) in missing
                    for other in in_view(case)
                )
                + rng.random()
                for value in left[name]
            }
            case[name] = max(gain, key=gain.get)
        for pair in combinations(in_view(case), 2):
            missing.pop(pair, None)
        cases.append(dict(in_view(case)))
    return cases
