"""The layout, epoch by epoch."""

from mlviz.tasks.reduction.record import EmbeddingContext
from mlviz.tasks.reduction.replaying import as_fit, axis_titles, cloud
from mlviz.views.replay import Shot


def replay(context: EmbeddingContext) -> list[Shot]:
    model = context.fit.model
    return [
        Shot(
            context.say(
                "unfold.epoch" if step.number else "unfold.start",
                number=step.number,
                links=step.links_pulled,
                k=model.n_neighbors,
            ),
            [cloud(context, step.layout[model.copies_], axis_titles(context))],
            as_fit(context, step.layout[model.copies_]),
        )
        for step in model.steps_
    ]
