"""The usual Streamlit playground: st.slider, a whole-script rerun, a 0.02 mesh, st.plotly_chart."""

from pkgutil import resolve_name

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.model_selection import train_test_split

from benchmarks.classifiers import CLASSIFIERS

chosen = CLASSIFIERS[st.query_params.get("algo", "knn")]
X, y = make_moons(300, noise=0.25, random_state=42)
X_train, X_valid, y_train, y_valid = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=42
)
value = st.slider(chosen.key, chosen.start, chosen.start + 200 * chosen.step, step=chosen.step)
setting = {chosen.key: 10**value if chosen.log else value}
model = resolve_name(chosen.estimator)(**chosen.arguments(setting)).fit(X_train, y_train)

xs, ys = (np.arange(column.min() - 0.5, column.max() + 0.5, 0.02) for column in X.T)
mesh = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
regions = go.Contour(x=xs, y=ys, z=model.predict(mesh).reshape(len(ys), -1), showscale=False)
points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y})
st.plotly_chart(go.Figure([regions, points]), key="chart")
st.metric("Validation accuracy", f"{model.score(X_valid, y_valid):.1%}")
st.text(setting)
