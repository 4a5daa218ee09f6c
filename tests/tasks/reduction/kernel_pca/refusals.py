from mlviz.base.quiet import quiet


def _library_fails(resolved, settings):
    try:
        with quiet():
            resolved.algorithm.build(resolved.fit_input()).run().fit_transform(resolved.data.Z)
    except ValueError:
        return True
    return False


REASONS = {"fit.nothing_similar": _library_fails, "fit.not_a_kernel": _library_fails}
