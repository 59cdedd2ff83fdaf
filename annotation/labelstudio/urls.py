from django.urls import path

from annotation.labelstudio import api, views

project_pages = [
    path("label-studio", views.exchange, name="label-studio"),
    path("label-studio/interface", views.interface, name="label-studio-interface"),
]
project_endpoints = [path("label-studio", api.exchange, name="api-label-studio")]
other_paths = [
    path("label-studio", views.server, name="label-studio-server"),
    path("api/v1/label-studio", api.server, name="api-label-studio-server"),
    path("api/v1/label-studio/projects", api.projects, name="api-label-studio-projects"),
]
