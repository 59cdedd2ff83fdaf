from django.contrib.auth.views import LogoutView
from django.urls import include, path

from annotation.accounts import views as accounts
from annotation.agreement import views as agreement
from annotation.api import documentation
from annotation.codebooks import views as codebooks
from annotation.corpus import urls as corpus_urls
from annotation.corpus import views as corpus
from annotation.erasure import views as erasure
from annotation.exports import views as exports
from annotation.jobs import views as jobs
from annotation.labelstudio import urls as labelstudio_urls
from annotation.loop import views as loop
from annotation.projects import deletion_views as deleting
from annotation.projects import views as projects
from annotation.releases import views as releases
from annotation.reports import urls as reports_urls
from annotation.review import views as review
from annotation.rounds import views as rounds
from annotation.status import views as status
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
    path("model/runs", loop.runs, name="runs"),
    path("model/compare", loop.compare, name="compare"),
    path("model/train", loop.train, name="train"),
    path("model/stop-following", loop.stop_following, name="stop-following"),
    path("model/download", loop.download, name="download-model"),
    path("model/retrain", loop.retrain, name="retrain"),
    path("model/doubted", loop.send_doubted, name="send-doubted"),
    path("model/try", loop.try_text, name="try"),
    path("weak", weak.workbench, name="weak"),
    path("weak/map", weak.weak_map, name="weak-map"),
    path("weak/dictionary", weak.dictionary, name="dictionary"),
    path("weak/remove-source", weak.remove_source, name="remove-source"),
    path("corpus/similar", weak.similar, name="similar"),
    path("jobs/<int:job>/cancel", jobs.cancel, name="cancel-job"),
    path("jobs/<int:job>/retry", jobs.retry, name="retry-job"),
    path("export", exports.export, name="export"),
    path("releases", releases.releases, name="releases"),
    path("settings/erase", erasure.erase, name="erase"),
    path("settings/delete", deleting.delete, name="delete-project"),
]

urlpatterns = [
    path("api/v1/", include("annotation.api.urls")),
    path("api/docs", documentation.reference, name="reference"),
    path("p/<str:project>/", include(project_pages)),
    path("", projects.projects, name="projects"),
    path("new", projects.new_project, name="new-project"),
    path("join", projects.join, name="join"),
    path("restore", deleting.restore, name="restore-project"),
    path("status", status.status, name="status"),
    path("login", accounts.SignIn.as_view(), name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("link/<str:secret>", accounts.open_link, name="link"),
    path("account", accounts.account, name="account"),
    path("account/tokens", accounts.tokens, name="tokens"),
    path("accounts", accounts.accounts, name="accounts"),
    path("health", accounts.health, name="health"),
    *labelstudio_urls.other_paths,
]
