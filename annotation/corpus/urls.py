from django.urls import path

from annotation.corpus import import_api, import_views

project_pages = [
    path("import", import_views.upload, name="import"),
    path("import/<slug:key>", import_views.check, name="import-preview"),
]
project_endpoints = [
    path("imports", import_api.imports, name="api-imports"),
    path("imports/preview", import_api.preview_import, name="api-import-preview"),
]
