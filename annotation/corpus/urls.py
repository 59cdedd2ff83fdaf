from django.urls import path

from annotation.api.operations import endpoint
from annotation.corpus import import_api, import_views

project_pages = [
    path("import", import_views.upload, name="import"),
    path("import/<slug:key>", import_views.check, name="import-preview"),
]
project_endpoints = [
    endpoint("imports", "api-imports", import_api.start_import),
    endpoint("imports/preview", "api-import-preview", import_api.preview_import),
]
