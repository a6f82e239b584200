"""CPU time of `index`, once started: `WORKSPACE LANGUAGE CORPUS [MODEL]`. Prints JSON."""

import json
import sys
import time

import skoscope

if __name__ == "__main__":
    folder, language, corpus, model = [*sys.argv[1:], None][:4]
    with skoscope.Workspace(folder) as workspace:
        workspace.index("opening", model=model, language=language, next_free_name=True)
        start = time.process_time()
        result = workspace.index(corpus, model=model, language=language, next_free_name=True)
        seconds = time.process_time() - start
    counts = {"documents": result.documents, "annotations": result.annotations}
    print(json.dumps({"seconds": seconds, **counts}))
