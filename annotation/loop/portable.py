"""Models as folders and zip files that work with no server."""

import shutil
from pathlib import Path

from annotation.database import writing
from annotation.errors import Refused
from annotation.exports.dataset import zip_folder
from annotation.files import replacing
from annotation.loop import results, storage, training
from annotation.models import Project, TrainedModel
from annotation.models.run import FAST
from annotation.progress import Report


def save_current(project: Project, report: Report, fast_only: bool = False) -> TrainedModel:
    """The model in use, or the fast one, brought up to date. Only a deep one is saved as it is trained."""
    from learning.models import blend, fast

    with project.lock("learn"):
        learner = training.refresh_locked(project, report, without_gold=True)
        model = results.newest_fast(project) if fast_only else results.in_use(project)
        if model is None:
            raise Refused("There are no items yet. Import some first.")
        if not model.saved:
            report("Saving the model", 0, 0)
            model.saved = storage.new_model_folder()
            if deep := results.deep_part(model):
                weights = {int(key): weight for key, weight in model.settings["weights"].items()}
                blend.save(learner.task(), project.folder / deep.saved, weights, project.folder / model.saved)
            else:
                fast.save(learner.task(), project.folder / model.saved)
            with writing():
                model.save(update_fields=["saved"])
    return model


def saved_model(project: Project, wanted: str, report: Report) -> TrainedModel:
    """`wanted` is a number or a name; empty for the model in use."""
    if wanted in ("", FAST):
        return save_current(project, report, fast_only=wanted == FAST)
    model = results.model_named(project, wanted)
    if not model.saved and (model.in_use or model == results.newest_fast(project)):
        return save_current(project, report, fast_only=not model.in_use)
    return model


def folder_of(model: TrainedModel) -> Path:
    if not (model.saved and (model.project.folder / model.saved).is_dir()):
        raise Refused(f"{model} is not on file. Only its scores are kept.")
    return model.project.folder / model.saved


def copy_to(model: TrainedModel, target: Path) -> None:
    if target.suffix.lower() == ".zip":
        with replacing(target.resolve()) as file:
            zip_folder(folder_of(model), file)
    else:
        shutil.copytree(folder_of(model), target)
