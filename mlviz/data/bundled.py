"""Real tables that ship inside installed packages."""

from mlviz.calls import Call, Script
from mlviz.data.sources import Source, Table
from mlviz.experiment import Settings


def from_sklearn(name: str, *plotted: str) -> Source:
    call = Call(f"sklearn.datasets.load_{name}", as_frame=True)

    def load(settings: Settings) -> Table:
        bunch = call.run()
        class_names = dict(enumerate(map(str, bunch.get("target_names", ()))))
        return Table(bunch.frame, "target", plotted, class_names)

    def write(script: Script, settings: Settings) -> None:
        script.add(f"table = {script.source(call)}.frame")

    return Source(name, load, write)


IRIS = from_sklearn("iris", "petal length (cm)", "petal width (cm)")
WINE = from_sklearn("wine", "flavanoids", "proline")
BREAST_CANCER = from_sklearn("breast_cancer", "worst radius", "worst concave points")
DIGITS = from_sklearn("digits", "pixel_2_5", "pixel_4_4")

LABELLED = (IRIS, WINE, BREAST_CANCER, DIGITS)
