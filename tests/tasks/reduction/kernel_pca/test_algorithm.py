import numpy as np

import mlviz


def test_linear_kernel_pca_is_pca_and_three_dimensions_are_drawn():
    kernel = mlviz.run("reduction?algo=kernel_pca&kernel=linear&n_components=3")
    plain = mlviz.run("reduction?algo=pca&n_components=3").context.fit.coordinates
    np.testing.assert_allclose(np.abs(kernel.context.fit.coordinates), np.abs(plain), atol=1e-8)
    assert {each.type for each in kernel.figure.data} == {"scatter3d"}
