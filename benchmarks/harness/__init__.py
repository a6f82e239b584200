"""What a suite needs: commands to time, and rows to report."""

from benchmarks.harness.bench import Bench
from benchmarks.harness.errors import BenchmarkError, expect
from benchmarks.harness.process import Run
from benchmarks.harness.table import Figures, Row, Skipped

__all__ = ["Bench", "BenchmarkError", "Figures", "Row", "Run", "Skipped", "expect"]
