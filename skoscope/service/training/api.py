"""These use cases as methods of the workspace."""

from skoscope.service.indexing import models as stored
from skoscope.service.session import Session
from skoscope.service.training import learning


class Training(Session):
    train = learning.train
    models = stored.models
    remove_model = stored.remove_model
