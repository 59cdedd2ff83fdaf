"""Describes the API's answers for its schema."""

from typing import Any

from rest_framework import serializers


class ReportEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    options = serializers.ListField(child=serializers.CharField())


class ReportListSerializer(serializers.Serializer[Any]):
    reports = ReportEntrySerializer(many=True)


class StoredReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    url = serializers.CharField()


class PendingReportSerializer(StoredReportSerializer):
    stage = serializers.CharField(allow_blank=True)


class ReportEstimateSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    reason = serializers.CharField(required=False)


class ReportSectionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()
    counts_predictions = serializers.BooleanField(help_text="Classifier error is not accounted for.")
    charts = serializers.ListField(child=serializers.DictField())
    table = serializers.DictField(allow_null=True, help_text="`columns` and `rows`.")
    examples = serializers.ListField(child=serializers.DictField())


class ReportSerializer(StoredReportSerializer):
    """Each report adds figures of its own, such as `questions`."""

    report = serializers.CharField()
    title = serializers.CharField()
    made_at = serializers.DateTimeField()
    is_current = serializers.BooleanField(help_text="Nothing that it rests on has changed since.")
    options = serializers.DictField(help_text="As used, with the defaults filled in.")
    finding = serializers.ListField(child=serializers.CharField())
    basis = serializers.ListField(child=serializers.CharField())
    assumptions = serializers.ListField(child=serializers.CharField())
    sections = ReportSectionSerializer(many=True)
    files = serializers.ListField(child=serializers.CharField())
    questions = serializers.DictField(
        child=serializers.DictField(child=ReportEstimateSerializer()),
        required=False,
        help_text="In `prevalence`: each label's share, by question.",
    )
