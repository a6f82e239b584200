"""How far one share lies above another, where both are measured on the same documents."""

import numpy as np

from skoscope.model.arrays import Scores


def lead_interval(first: Scores, second: Scores, totals: Scores) -> tuple[float, float]:
    """The 95% interval of (Σ first − Σ second) / Σ totals, with one entry for each document.

    It is Student's interval for a ratio estimator. Pairing the documents removes what the two
    have in common, so a lead can be certain although the two shares' own intervals overlap.
    """
    from scipy.special import stdtrit

    documents = int(np.count_nonzero(totals))
    if documents < 2:
        return -1.0, 1.0
    lead = (first - second).sum() / totals.sum()
    residuals = first - second - lead * totals
    error = np.sqrt((residuals**2).sum() * documents / (documents - 1)) / totals.sum()
    margin = stdtrit(documents - 1, 0.975) * error
    return max(-1.0, float(lead - margin)), min(1.0, float(lead + margin))
