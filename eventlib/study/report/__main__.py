"""Write the report on the results in a folder: `python -m eventlib.study.report FOLDER`."""

import sys
from pathlib import Path

from eventlib.study.report.assemble import write_report

if __name__ == "__main__":
    print("Report:", write_report(Path(sys.argv[1])).resolve())
