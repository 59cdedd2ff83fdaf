"""Files that only look like a platform's, and what researchers add to those that are."""

import json


def loaded(make_study, *records):
    study = make_study()
    study.load("\n".join(map(json.dumps, records)), name="posts.jsonl")
    return study.export("items")


def test_a_table_with_a_named_author_is_read_as_it_is(make_study):
    (row,) = loaded(
        make_study, {"id": "1", "text": "A &amp; B", "author": "ada", "public_metrics": {"likes": 1}}
    )
    assert (row["text"], row["author"], row["public_metrics"]) == ("A &amp; B", "ada", '{"likes": 1}')


def test_a_tweet_keeps_added_columns_and_needs_no_id(make_study):
    tweet = {"id": "1", "text": "One", "author_id": "5", "public_metrics": {}, "retweet_of": "9"}
    first, second = loaded(make_study, tweet, {"text": "Two"})
    assert (first["retweet_of"], second["text"]) == ("9", "Two")


def test_an_old_tweet_keeps_added_columns(make_study):
    (row,) = loaded(
        make_study,
        {"id_str": "1", "text": "One", "user": {"screen_name": "ada"}, "truncated": False, "topic": "x"},
    )
    assert (row["author"], row["topic"], "truncated" in row) == ("ada", "x", False)


def test_ads_keep_added_columns(make_study):
    (row,) = loaded(make_study, {"id": "1", "ad_creative_body": "One", "ad_topic": "x", "error": ""})
    assert (row["text"], row["ad_topic"]) == ("One", "x")
