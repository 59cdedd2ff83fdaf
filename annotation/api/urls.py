from django.urls import include, path

from annotation.accounts import api as accounts
from annotation.agreement import api as agreement
from annotation.api import documentation
from annotation.api.operations import endpoint
from annotation.codebooks import api as codebooks
from annotation.corpus import api as corpus
from annotation.corpus import urls as corpus_urls
from annotation.erasure import api as erasure
from annotation.exports import api as exports
from annotation.jobs import api as jobs
from annotation.labelstudio import urls as labelstudio_urls
from annotation.loop import api as loop
from annotation.projects import api as projects
from annotation.releases import api as releases
from annotation.reports import urls as reports_urls
from annotation.review import api as review
from annotation.rounds import api as rounds
from annotation.status import api as status
from annotation.weak import api as weak

project_endpoints = [
    endpoint("next", "api-next", rounds.next_assignments),
    endpoint("work", "api-work", rounds.work),
    endpoint("recent", "api-recent", rounds.recent),
    endpoint("rounds", "api-rounds", rounds.rounds, rounds.start),
    endpoint("rounds/<int:number>", "api-round", rounds.one_round),
    endpoint("rounds/<int:number>/close", "api-close-round", rounds.close),
    endpoint("rounds/<int:number>/pause", "api-pause-round", rounds.pause),
    endpoint("rounds/<int:number>/resume", "api-resume-round", rounds.resume),
    endpoint("rounds/<int:number>/step-out", "api-step-out", rounds.step_out),
    endpoint("join", "api-join", projects.join),
    endpoint("people", "api-people", projects.people, projects.invite),
    endpoint("people/<int:member>", "api-person", projects.change_role, projects.remove),
    endpoint("people/<int:member>/link", "api-person-link", projects.password_link),
    endpoint("activity", "api-activity", projects.activity),
    endpoint("codebook", "api-codebook", codebooks.codebook, codebooks.rewrite),
    endpoint("codebook/versions", "api-codebook-versions", codebooks.versions),
    endpoint("codebook/versions/<int:number>", "api-codebook-version", codebooks.one_version),
    endpoint("codebook/questions/<int:question>", "api-question", codebooks.change_question),
    endpoint("codebook/labels/<int:label>", "api-label", codebooks.change_label),
    *corpus_urls.project_endpoints,
    endpoint("items", "api-items", corpus.items),
    endpoint("item", "api-item", corpus.item),
    endpoint("item/similar", "api-similar", corpus.similar),
    endpoint("item/comments", "api-comments", corpus.comments, corpus.comment),
    endpoint("weak/labels/<int:label>", "api-rules", weak.rules, weak.save_rules),
    endpoint("weak/labels/<int:label>/preview", "api-preview-rules", weak.preview),
    endpoint("weak/labels/<int:label>/map", "api-weak-map", weak.draw_map),
    endpoint("weak/dictionary", "api-dictionary", weak.add_dictionary),
    endpoint("weak/sources", "api-weak-sources", weak.sources, weak.remove_source),
    endpoint("agreement", "api-agreement", agreement.agreement),
    endpoint("review", "api-review", review.disputes, review.decide),
    endpoint("review/undo", "api-undo", review.undo),
    endpoint("review/bulk", "api-bulk", review.preview_bulk, review.settle_in_bulk),
    endpoint("review/examples", "api-example", review.make_example),
    endpoint("model", "api-model", loop.model_in_use),
    endpoint("model/predict", "api-predict", loop.predict),
    endpoint("model/doubted", "api-doubted", loop.doubted, loop.send_doubted),
    endpoint("model/follower", "api-follower", loop.set_follower),
    endpoint("models", "api-models", loop.models, loop.train),
    endpoint("models/compare", "api-compare", loop.compare),
    endpoint("models/save", "api-save-model", loop.save),
    endpoint("models/<int:number>", "api-one-model", loop.one_model),
    endpoint("models/<int:number>/file", "api-model-file", loop.download),
    *reports_urls.project_endpoints,
    endpoint("export", "api-export", exports.export),
    endpoint("releases", "api-releases", releases.releases, releases.create),
    endpoint("releases/<str:release>/file", "api-release-file", releases.download),
    endpoint("erasures", "api-erase", erasure.erase),
    *labelstudio_urls.project_endpoints,
    endpoint("jobs", "api-jobs", jobs.jobs),
    endpoint("jobs/<int:job>", "api-job", jobs.one_job),
    endpoint("jobs/<int:job>/cancel", "api-cancel-job", jobs.cancel),
    endpoint("jobs/<int:job>/retry", "api-retry-job", jobs.retry),
]

urlpatterns = [
    endpoint("assignments/<int:assignment>/answer", "api-answer", rounds.answer),
    path("projects/<str:project>/", include(project_endpoints)),
    endpoint("projects/<str:project>", "api-project", projects.project, projects.change, projects.delete),
    endpoint("projects", "api-projects", projects.projects, projects.create),
    endpoint("codebook-proposals", "api-propose-codebook", projects.propose_codebook),
    endpoint("deleted-projects", "api-deleted", projects.deleted),
    endpoint("deleted-projects/<int:deleted>/restore", "api-restore", projects.restore),
    endpoint("account", "api-account", accounts.account),
    endpoint("account/tokens", "api-tokens", accounts.tokens, accounts.create_token),
    endpoint("account/tokens/<int:token>", "api-token", accounts.revoke_token),
    endpoint("accounts", "api-accounts", accounts.accounts),
    endpoint("accounts/<int:user>/link", "api-account-link", accounts.password_link),
    endpoint("status", "api-status", status.status),
    endpoint("schema", "api-schema", documentation.schema),
]
