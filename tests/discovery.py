"""Every algorithm, and the links that reach every corner of its settings."""

from urllib.parse import urlencode

from mlviz.base.params import Choice, Columns, Float, Numbers, Seed, Text, spell
from mlviz.data.sources import Baskets
from mlviz.engine import links
from mlviz.tasks.registry import TASKS, algorithms_of

ALGORITHMS = [(page, name) for page in TASKS for name in algorithms_of(page)]
ENGINES = [
    (page, name, engine)
    for page, name in ALGORITHMS
    for engine in algorithms_of(page)[name].engines
]
SMALL = {"n": "40"}
_SHORT = {"n_estimators": "4", "max_iter": "10", "n_init": "2"}


def small(page, algo, engine, data):
    """Few rows and few rounds, so that each corner costs little. The corners raise each again."""
    query = {"algo": algo, "engine": engine, "data": data, **SMALL}
    controls = resolve(page, query).controls
    return query | {
        key: text
        for key, text in _SHORT.items()
        if key in controls and controls[key].param.low <= int(text)
    }


def link_to(page, query):
    return f"{page}?{urlencode(query, doseq=True)}"


def resolve(page, query):
    return links.read(*links.split(link_to(page, query)))


def extremes(param):
    if isinstance(param, Seed):
        return [spell(param.high)]
    if isinstance(param, Float):
        ends = [param.low, param.high, *param.named, *([None] if param.unlimited else [])]
        return list(map(spell, ends))
    if isinstance(param, Numbers):
        return ["0_0", "1_2_3", "0_0_0_0_1e9_1e9"]
    if isinstance(param, Text):
        return ["0-1", "nonsense"]
    if isinstance(param, Columns) and not param.usable:
        return [param.options[-1], list(param.options[:3])]
    if isinstance(param, Columns):
        return ["all", param.usable[0], [param.usable[0], param.usable[-1]]]
    assert isinstance(param, Choice)
    options = param.options
    return list(map(spell, (options[0], options[-1]) if len(options) > 8 else options))


def corners(page, query, groups, seen=("algo", "engine", "data", "lang")):
    """One setting at a time at each option or end, then the settings that this brings in."""
    controls = resolve(page, query).controls
    for key, control in controls.items():
        if key in seen or control.group not in groups:
            continue
        for text in extremes(control.param):
            if [text] != control.param.write(control.value):
                yield (changed := {**query, key: text})
                yield from corners(page, changed, groups, (*seen, *controls))


def kinds_of_data(page):
    """One small data set of each kind: one feature, two, many, or with categories."""
    kinds = {}
    for source in TASKS[page].sources:
        data = resolve(page, {"data": source.name, **SMALL}).data
        if isinstance(data, Baskets):
            kind = (source.generated,)
        elif TASKS[page].reads is None:
            kind = None
        elif len(data.rows) > 400:
            continue
        else:
            columns = data.table.df.shape[1]
            mixed = columns - len(data.table.numeric) > 1
            kind = "mixed" if mixed else "wide" if columns > 3 else columns
        kinds.setdefault(kind, source.name)
    return list(kinds.values())
