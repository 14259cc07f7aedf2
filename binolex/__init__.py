"""The public API: `open_store`, a function for each job, and their records.

The names are listed in __init__.pyi and imported on first use, so that a quick query does not wait
for numpy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
