"""Centre, find the covariance and its eigenvectors, and project."""

import numpy as np

from mlviz.base.arrays import total_of, without_noise
from mlviz.figures.marks import arrows
from mlviz.tasks.reduction.record import EmbeddingContext
from mlviz.tasks.reduction.replaying import cloud, heatmap
from mlviz.textbook.pca import pca_steps
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import column_names
from mlviz.views.replay import Shot


def replay(context: EmbeddingContext) -> list[Shot]:
    Z, say, names = context.data.Z, context.say, column_names(context)
    centred, covariance, components, projected = (
        s.value for s in pca_steps(Z, context.settings["n_components"])
    )
    # The columns that weigh most in the first component, and in the second.
    ranked = [np.argsort(-np.abs(weights)).tolist() for weights in components[:2]]
    pair = np.sort(list(dict.fromkeys([ranked[0][0], *ranked[-1]]))[:2])
    titles, both = [names[i] for i in pair], np.vstack([Z[:, pair], centred[:, pair]])
    around = both if len(pair) == 2 else None
    spreads, shares = projected.std(axis=0, ddof=1), context.fit.model.explained_variance_ratio_
    shown = np.argsort(-covariance.diagonal(), kind="stable")[:12]
    tips = 2 * (components[:2] * spreads[:2, None])[:, pair]
    directions = (
        arrows(tips, ["PC1", "PC2"][: len(tips)], say("eigen.directions")) if len(pair) == 2 else []
    )
    pictured = list(context.fit.shown)
    first, last = titles[0], titles[-1]
    pairs = {"first": first, "second": last}
    return [
        Shot(
            say("eigen.data", count=Z.shape[1], **pairs),
            [cloud(context, Z[:, pair], titles, around=around)],
        ),
        Shot(
            say("eigen.centre", column=first, mean=significant(total_of(Z[:, pair[0]]) / len(Z))),
            [cloud(context, centred[:, pair], titles, around=around)],
        ),
        Shot(
            say(
                "eigen.covariance",
                value=significant(
                    without_noise(covariance, covariance.max())[pair[0], pair[-1]], 3
                ),
                **pairs,
            ),
            [
                heatmap(
                    covariance[np.ix_(np.sort(shown), np.sort(shown))],
                    [names[i] for i in np.sort(shown)],
                )
            ],
        ),
        Shot(
            say("eigen.vectors", value=significant(spreads[0] ** 2, 3), share=percent(shares[0])),
            [
                cloud(
                    context,
                    centred[:, pair],
                    titles,
                    *directions,
                    around=tips if directions else None,
                )
            ],
        ),
        Shot(
            say("eigen.project", share=percent(shares[sorted(set(pictured))].sum())),
            [cloud(context, projected[:, pictured], [f"PC{i + 1}" for i in pictured])],
        ),
    ]
