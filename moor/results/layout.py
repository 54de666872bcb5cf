"""Where things lie in a results folder."""

FORMAT = 1
MANIFEST = "manifest.json"
CURRENT = "current"  # the link to the release that people read
WORK = "work"

DATA = "data"
FEATURES = "features"
PREFERENCE = "models/preference"
COMPATIBILITY = "models/compatibility"
INDEX = "index"
FRONTS = "fronts.parquet"
RECOMMENDATIONS = "recommendations.parquet"
TABLES = "tables"
FIGURES = "figures"
