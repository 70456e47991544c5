from hypothesis import settings

import collstab_lib  # noqa: F401  loaded first, or collecting the doctests makes second copies

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
