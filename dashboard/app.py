"""MOOR's dashboard. Start it with: streamlit run dashboard/app.py"""

import sys
from pathlib import Path

# Streamlit puts this file's folder on the path, not the folder that holds the package.
CHECKOUT = str(Path(__file__).resolve().parents[1])
if CHECKOUT not in sys.path:
    sys.path.append(CHECKOUT)

from dashboard.page import show_page  # noqa: E402

show_page()
