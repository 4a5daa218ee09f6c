"""The layout, as it unfolds."""

from mlviz.tasks.reduction.record import EmbeddingContext
from mlviz.tasks.reduction.replaying import as_fit, axis_titles, cloud
from mlviz.tasks.shared.pictures import progress
from mlviz.views.numbers import significant
from mlviz.views.replay import Shot


def replay(context: EmbeddingContext) -> list[Shot]:
    say, steps = context.say, context.fit.model.steps_
    numbers, losses = [step.number for step in steps], [step.divergence for step in steps]
    return [
        Shot(
            say(f"unfold.{step.name}", number=step.number, loss=significant(step.divergence, 3)),
            [
                cloud(context, step.layout, axis_titles(context)),
                progress(numbers, losses, i, say("replay.step_axis"), say("tsne.divergence")),
            ],
            as_fit(context, step.layout, step.divergence),
        )
        for i, step in enumerate(steps)
    ]
