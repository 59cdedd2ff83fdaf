from django.contrib.auth.views import LogoutView
from django.urls import include, path

from annotation.accounts import views as accounts
from annotation.agreement import api as agreement_api
from annotation.agreement import views as agreement
from annotation.codebooks import api as codebooks_api
from annotation.codebooks import views as codebooks
from annotation.corpus import urls as corpus_urls
from annotation.corpus import views as corpus
from annotation.exports import api as exports_api
from annotation.exports import views as exports
from annotation.jobs import views as jobs
from annotation.labelstudio import urls as labelstudio_urls
from annotation.loop import api as loop_api
from annotation.loop import views as loop
from annotation.projects import api as projects_api
from annotation.projects import views as projects
from annotation.reports import urls as reports_urls
from annotation.review import views as review
from annotation.rounds import api as rounds_api
from annotation.rounds import views as rounds
from annotation.weak import views as weak

project_pages = [
    path("", projects.home, name="home"),
    path("people", projects.people, name="people"),
    path("people/<int:member>", projects.person, name="person"),
    path("activity", projects.activity, name="activity"),
    path("settings", projects.settings, name="settings"),
    path("codebook", codebooks.codebook, name="codebook"),
    path("codebook/yaml", codebooks.edit_yaml, name="codebook-yaml"),
    path("codebook/guidelines", codebooks.edit_guidelines, name="codebook-guidelines"),
    path("codebook/questions/new", codebooks.edit_question, name="new-question"),
    path("codebook/questions/<int:question>", codebooks.edit_question, name="question"),
    path("codebook/labels/<int:label>", codebooks.edit_label, name="edit-label"),
    path("codebook/history", codebooks.history, name="codebook-history"),
    path("codebook/download", codebooks.download, name="codebook-download"),
    *corpus_urls.project_pages,
    *labelstudio_urls.project_pages,
    *reports_urls.project_pages,
    path("corpus", corpus.browse, name="corpus"),
    path("corpus/item", corpus.item, name="item"),
    path("corpus/item/comment", review.comment, name="comment"),
    path("corpus/item/example", review.example, name="example"),
    path("label", rounds.label, name="label"),
    path("rounds", rounds.rounds, name="rounds"),
    path("rounds/new", rounds.new_round, name="new-round"),
    path("rounds/<int:number>", rounds.round_page, name="round"),
    path("rounds/<int:number>/<slug:action>", rounds.control, name="control-round"),
    path("agreement", agreement.agreement, name="agreement"),
    path("agreement/<int:first>-<int:second>", agreement.confused, name="confused"),
    path("review", review.review, name="review"),
    path("review/undo", review.undo, name="undo"),
    path("review/bulk", review.bulk, name="bulk"),
    path("model", loop.model, name="model"),
    path("model/retrain", loop.retrain, name="retrain"),
    path("model/doubted", loop.send_doubted, name="send-doubted"),
    path("model/try", loop.try_text, name="try"),
    path("weak", weak.workbench, name="weak"),
    path("weak/map", weak.weak_map, name="weak-map"),
    path("weak/dictionary", weak.dictionary, name="dictionary"),
    path("weak/remove-source", weak.remove_source, name="remove-source"),
    path("corpus/similar", weak.similar, name="similar"),
    path("jobs/<int:job>/cancel", jobs.cancel, name="cancel-job"),
    path("export", exports.export, name="export"),
]

project_endpoints = [
    path("next", rounds_api.next_assignments, name="api-next"),
    path("work", rounds_api.work, name="api-work"),
    path("recent", rounds_api.recent, name="api-recent"),
    path("codebook", codebooks_api.codebook, name="api-codebook"),
    path("rounds", rounds_api.rounds, name="api-rounds"),
    path("rounds/<int:number>", rounds_api.one_round, name="api-round"),
    path("rounds/<int:number>/close", rounds_api.close, name="api-close-round"),
    path("agreement", agreement_api.agreement, name="api-agreement"),
    path("model", loop_api.model, name="api-model"),
    path("export", exports_api.export, name="api-export"),
    *corpus_urls.project_endpoints,
    *labelstudio_urls.project_endpoints,
    *reports_urls.project_endpoints,
]

urlpatterns = [
    path("api/v1/assignments/<int:assignment>/answer", rounds_api.answer, name="api-answer"),
    path("api/v1/projects/<str:project>/", include(project_endpoints)),
    path("api/v1/projects/<str:project>", projects_api.project, name="api-project"),
    path("p/<str:project>/", include(project_pages)),
    path("", projects.projects, name="projects"),
    path("new", projects.new_project, name="new-project"),
    path("join", projects.join, name="join"),
    path("login", accounts.SignIn.as_view(), name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("link/<str:secret>", accounts.open_link, name="link"),
    path("account", accounts.account, name="account"),
    path("account/tokens", accounts.tokens, name="tokens"),
    path("accounts", accounts.accounts, name="accounts"),
    path("health", accounts.health, name="health"),
    *labelstudio_urls.other_paths,
]
