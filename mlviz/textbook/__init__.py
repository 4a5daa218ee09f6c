"""The algorithms in plain NumPy. Students read these files, and exported scripts copy them whole.

Each has a generator of steps, which yields after every named step, and a small class with
scikit-learn's method names that runs it to the end. The algorithms use only NumPy.
"""
