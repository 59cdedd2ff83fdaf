from django.urls import path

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
    path("reports", api.reports, name="api-reports"),
    path("reports/<slug:name>", api.report, name="api-report"),
    path("reports/<slug:name>/<int:number>", api.result, name="api-report-result"),
    path("reports/<slug:name>/<int:number>/<str:file>", api.file, name="api-report-file"),
]
