"""Chromium without what Safari 16.4 or Chrome 100 lacks.

`make lint` checks our own code. This also holds Streamlit's and Plotly's to it.
"""

from tests.projects import customers
from tests.ui.test_own_data import upload

OLD = """
delete Element.prototype.checkVisibility;
delete URLSearchParams.prototype.size;
for (const name of ["canParse", "parse"]) delete URL[name];
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
for (const name of ["toArray", "map", "filter", "find", "some", "every", "forEach", "flatMap"])
  delete Iterator.prototype[name];
for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
delete Object.groupBy;
delete Map.groupBy;
delete Promise.withResolvers;
delete AbortSignal.any;
delete window.requestIdleCallback;
const older = ([pattern, flags]) => {
  if (flags?.includes("v")) throw new SyntaxError("Invalid flags: v");
  return [pattern, flags];
};
window.RegExp = new Proxy(RegExp, {
  apply: (real, _, given) => real(...older(given)),
  construct: (real, given, as) => Reflect.construct(real, older(given), as),
});
"""


def test_a_table_goes_from_upload_to_a_cross_validated_score(visit):
    student = visit(None, width=360, is_mobile=True, has_touch=True)
    student.page.add_init_script(OLD)
    student.open("classification?algo=knn").click("Upload")
    upload(student, customers().to_csv(index=False)).click("Predict this").press("n_neighbors")
    assert student.query == {"algo": "knn", "data": "file", "target": "left", "n_neighbors": "6"}
    student.view("tune", "folds").sees("/ 5 =")
    student.open("classification?algo=knn&present=true").page.keyboard.press("ArrowDown")
    student.open("").drag(student.at(15.5, 4.5), student.at(15.5, 4.3))
    assert student.query["left"] == "4.3"
