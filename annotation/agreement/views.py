from django.http import Http404, HttpRequest, HttpResponse

from analysis.agreement import confused_units
from annotation.access import READERS, Actor
from annotation.agreement.figures import MEASURES
from annotation.agreement.queries import SUBSETS, AgreementView
from annotation.codebooks.edits import question_of
from annotation.corpus.queries import listed
from annotation.models import Item
from annotation.pages import number_in, page_of, project_page, question_in, show


@project_page(READERS)
def agreement(request: HttpRequest, actor: Actor) -> HttpResponse:
    view = AgreementView(actor, number_in(request, "round"))
    question = question_in(request, actor)
    votes, figures = view.votes(question), view.question_json(question)
    parts = SUBSETS | {"validation": "Validation agreement (earlier label in view)"}
    return show(
        request,
        actor,
        "agreement/agreement.html",
        questions=view.codebook.asked,
        question=question,
        rounds=actor.project.rounds.filter(kind__in=("label", "validation")).order_by("number"),
        round_number=view.round_number,
        hidden=len(view.hidden),
        figures=figures,
        measures={key: texts for key, texts in MEASURES.items() if figures.get(key)},
        parts=[(title, figures[key]) for key, title in parts.items() if key in figures],
        trend=view.trend(question),
        pairs=view.pairs(votes),
        matrix=view.matrix(question, votes),
        people=view.people(question, votes),
    )


@project_page(READERS)
def confused(request: HttpRequest, actor: Actor, first: int, second: int) -> HttpResponse:
    view = AgreementView(actor, number_in(request, "round"))
    if not {first, second} <= view.codebook.labels.keys():
        raise Http404("There is no such label.")
    question = question_of(view.codebook, first)
    scale = [label.id for label in view.codebook.scale(question)]
    if not {first, second} <= set(scale):
        raise Http404("These are not two labels of one question.")
    units = confused_units(view.votes(question), scale.index(first), scale.index(second))
    page = page_of(request, units.tolist(), 30)
    rows = listed(actor, Item.objects.filter(id__in=list(page)).order_by("id"))
    labels = [view.codebook.labels[label] for label in sorted({first, second})]
    return show(
        request,
        actor,
        "agreement/confused.html",
        question=question,
        labels=labels,
        page=page,
        rows=rows,
        terms=[],
    )
