from django.urls import path

from annotation.api.operations import endpoint
from annotation.labelstudio import api, views

project_pages = [
    path("label-studio", views.exchange, name="label-studio"),
    path("label-studio/interface", views.interface, name="label-studio-interface"),
]
project_endpoints = [endpoint("label-studio", "api-label-studio", api.links, api.exchange)]
other_paths = [
    path("label-studio", views.server, name="label-studio-server"),
    endpoint("api/v1/label-studio", "api-label-studio-server", api.server, api.connect, api.disconnect),
    endpoint("api/v1/label-studio/projects", "api-label-studio-projects", api.projects, api.move_in),
]
