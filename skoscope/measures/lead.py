"""How far one topic coverage lies above another, where both are of the same documents."""

import numpy as np

from skoscope.measures.bootstrap import FEWEST_DOCUMENTS
from skoscope.measures.coverage import covered_share, jackknife_shares
from skoscope.model.arrays import Flags
from skoscope.model.terms import DistinctiveTerms


def lead_interval(terms: DistinctiveTerms, first: Flags, second: Flags) -> tuple[float, float]:
    """The 95% interval of the difference: Student's, with the jackknife's standard error.

    Each document is left out of both shares at once. That removes what the two have in common, so
    a lead can be more than chance although the shares' own intervals overlap.
    """
    from scipy.special import stdtrit

    telling = np.count_nonzero(np.bincount(terms.documents))
    if telling <= FEWEST_DOCUMENTS:
        return -1.0, 1.0
    lead = covered_share(terms, first) - covered_share(terms, second)
    leads = jackknife_shares(terms, first) - jackknife_shares(terms, second)
    margin = float(stdtrit(telling - 1, 0.975) * np.sqrt((len(leads) - 1) * leads.var()))
    return max(-1.0, lead - margin), min(1.0, lead + margin)
