from django.urls import path

from annotation.api.operations import endpoint
from annotation.reports import api, views

project_pages = [
    path("reports", views.reports, name="reports"),
    path("reports/plotly.js", views.chart_script, name="report-script"),
    path("reports/prevalence/sample", views.draw_sample, name="report-sample"),
    path("reports/breakdown/groups", views.groups, name="report-groups"),
    path("reports/causes/lexicon", views.lexicon, name="report-lexicon"),
    path("reports/<slug:name>", views.report, name="report"),
]
project_endpoints = [
    endpoint("reports", "api-reports", api.reports),
    endpoint("report-lists/<slug:kind>", "api-report-list", api.one_list, api.save_list),
    endpoint("reports/<slug:name>", "api-report", api.report),
    endpoint("reports/<slug:name>/<int:number>", "api-report-result", api.result),
    endpoint("reports/<slug:name>/<int:number>/<str:file>", "api-report-file", api.download),
]
