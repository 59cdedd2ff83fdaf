"""Saved output of Meta's Ad Library and of Twitter. The ads and tweets are model-written."""

import gzip
import io
import json

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.corpus.access_tokens import copy_without_tokens
from annotation.errors import Refused

TOKEN = "EAAsecret123"
LINK = f"https://www.facebook.com/ads/archive/render_ad/?id=1478720431326732291&access_token={TOKEN}"
AGES = [{"percentage": "0.25", "age": "65+", "gender": "female"}]
REGIONS = [{"percentage": "1", "region": "Washington, District of Columbia"}]
SHARED = {
    "page_name": "Clean Air",
    "ad_snapshot_url": LINK,
    "ad_delivery_start_time": "2021-11-19",
    "ad_delivery_stop_time": "2021-11-30",
    "currency": "USD",
    "spend": {"lower_bound": "0", "upper_bound": "99"},
    "impressions": {"lower_bound": "1000000"},
    "demographic_distribution": AGES,
}
OLD = SHARED | {"ad_creative_body": "Act now", "funding_entity": "Air, Inc.", "region_distribution": REGIONS}
NEW = SHARED | {
    "id": "1478720431326732291",
    "ad_creative_bodies": ["Act now", "Act now"],
    "bylines": "Air, Inc.",
    "delivery_by_region": REGIONS,
}
PAGING = {"paging": {"next": f"https://graph.facebook.com/v21.0/ads_archive?access_token={TOKEN}&after=x"}}
DOWNLOAD = SHARED | {
    "ad_archive_id": "1478720431326732291",
    "ad_creative_bodies": "Act now",
    "byline": "Air, Inc.",
    "spend": "lower_bound: 0, upper_bound: 99",
    "impressions": "lower_bound: 1000000",
    "demographic_distribution": '{"age":"65+","gender":"female","percentage":0.25}',
    "delivery_by_region": "[{percentage: 1, region: Washington, District of Columbia}]",
}
ADS = {
    "old response": json.dumps({"data": [OLD]} | PAGING, indent=2),
    "pages": "\n".join(json.dumps({"data": ads} | PAGING) for ads in ([], [NEW], [NEW])),
    "list": json.dumps([NEW]).replace("/", "\\/").replace("&", "\\u0026"),
    "download": [DOWNLOAD],
    "saved by pandas": [NEW],
}


@pytest.fixture
def study(make_study):
    return make_study()


def items(study):
    return {
        row.pop("id"): {name: cell for name, cell in row.items() if cell} for row in study.export("items")
    }


@pytest.mark.parametrize("content", ADS.values(), ids=ADS)
def test_every_form_of_an_ad_gives_the_same_item(study, content):
    study.load(content)
    assert items(study) == {
        "1478720431326732291": {
            "text": "Act now",
            "author": "Clean Air",
            "created_at": "2021-11-19",
            "funding_entity": "Air, Inc.",
            "ad_delivery_start_time": "2021-11-19",
            "ad_delivery_stop_time": "2021-11-30",
            "currency": "USD",
            "spend_lower": "0",
            "spend_upper": "99",
            "impressions_lower": "1000000",
            "demographic_distribution": json.dumps(AGES),
            "region_distribution": json.dumps(REGIONS),
            "page_name": "Clean Air",
        }
    }


def test_ads_are_filtered_and_those_without_text_counted(study):
    ads = [
        {"id": "1", "ad_creative_bodies": ["Solar pays", "Wind too"], "languages": ["es", "en"]},
        {"id": "2", "ad_creative_link_titles": ["Solar roofs"], "languages": ["en"]},
        {"id": "3", "ad_creative_bodies": ["Solaire"], "languages": ["fr"]},
        {"id": "4", "ad_snapshot_url": LINK},
    ]
    summary = study.load(json.dumps({"data": ads}), keywords=["sola*"], languages=["en"])
    assert summary.endswith("Left out 1 row in another language. Left out 1 ad with no text.")
    assert [row["text"] for row in items(study).values()] == ["Solar pays\n\nWind too", "Solar roofs"]


def test_a_range_in_an_unknown_form_is_refused(study):
    with pytest.raises(Refused, match='Line 2: spend "<100" is not a range'):
        study.load([DOWNLOAD | {"spend": "<100"}])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("content", [ADS["pages"], ADS["list"], f"text,link\nan ad,{LINK}\n", f"a,b\n{LINK}"])
def test_the_access_token_is_stored_nowhere(study, content, pack):
    file = SimpleUploadedFile("ads", pack(content.encode()))
    assert study.post("cora", "api-imports", file=file).status_code == 202
    [waiting] = study.project.folder.glob("upload-*")
    stored = waiting.read_bytes() if pack is bytes else gzip.decompress(waiting.read_bytes())
    assert stored.decode() == content.replace(TOKEN, "")
    waiting.write_bytes(content.encode())  # as the command would read it
    study.run_jobs()
    rows = [list(model.objects.values()) for model in apps.get_app_config("annotation").get_models()]
    assert TOKEN not in str(rows)


def test_a_token_is_removed_where_a_block_cuts_it():
    content, copy = b" " * (2**20 - len(LINK) + 5) + LINK.encode() + b'"', io.BytesIO()
    copy_without_tokens(io.BytesIO(content), copy)
    assert copy.getvalue() == content.replace(TOKEN.encode(), b"")


WHEN = "2021-04-03T09:30:00.000Z"
LONG = "Clinics &amp; pharmacies open at nine, says @Health_Dept, and nobody needs to book"
ORIGINAL = {"id": "10", "text": "Clinics &amp; pharm…", "note_tweet": {"text": LONG}, "author_id": "1"}
TWEETS = [
    ORIGINAL,
    {
        "id": "11",
        "text": "RT @ada: Clinics &amp; ph…",
        "author_id": "2",
        "referenced_tweets": [{"type": "retweeted", "id": "10"}],
    },
    {
        "id": "12",
        "text": "@ada Not in my town\nhttps://t.co/abc",
        "author_id": "2",
        "referenced_tweets": [{"type": "quoted", "id": "10"}, {"type": "replied_to", "id": "9"}],
        "entities": {
            "mentions": [{"username": "ada", "id": "1"}],
            "urls": [{"url": "https://t.co/abc", "expanded_url": "https://twitter.com/ada/status/10"}],
        },
    },
]
TWEETS = [tweet | {"created_at": WHEN, "lang": "en"} for tweet in TWEETS]
USERS = {"1": {"id": "1", "username": "ada"}, "2": {"id": "2", "username": "bo"}}
PAGE = {"data": TWEETS, "includes": {"users": list(USERS.values()), "tweets": [ORIGINAL]}, "meta": {}}


def flattened(tweet):
    references = [
        each | flattened(ORIGINAL) if each["id"] == "10" else each
        for each in tweet.get("referenced_tweets", [])
    ]
    return tweet | {"author": USERS[tweet["author_id"]], "referenced_tweets": references}


def as_csv(tweet):
    ids = {each["type"]: each["id"] for each in tweet.get("referenced_tweets", [])}
    return {
        **{name: tweet[name] for name in ("id", "author_id", "created_at", "lang")},
        **{f"referenced_tweets.{kind}.id": ids.get(kind) for kind in ("replied_to", "retweeted", "quoted")},
        "retweeted_username": "ada" if "retweeted" in ids else None,
        "text": tweet["text"].replace("\n", "\\n") if "quoted" in ids else LONG,
        "author.username": USERS[tweet["author_id"]]["username"],
    }


def as_version_1(tweet):
    ids = {each["type"]: each["id"] for each in tweet.get("referenced_tweets", [])}
    return {
        "id": int(tweet["id"]),
        "id_str": tweet["id"],
        "text": tweet["text"],
        "extended_tweet": {"full_text": LONG} if "note_tweet" in tweet else None,
        "user": {"id_str": tweet["author_id"], "screen_name": USERS[tweet["author_id"]]["username"]},
        "retweeted_status": as_version_1(ORIGINAL) if "retweeted" in ids else None,
        "quoted_status_id_str": ids.get("quoted"),
        "in_reply_to_status_id_str": ids.get("replied_to"),
        "created_at": WHEN,
        "lang": "en",
    }


SAVED = {
    "response": json.dumps(PAGE, indent=2),
    "twarc pages": "\n".join(map(json.dumps, [{"meta": {"result_count": 0}}, PAGE])),
    "stream": "\n".join(json.dumps(PAGE | {"data": tweet}) for tweet in TWEETS),
    "twarc flatten": "\n".join(json.dumps(flattened(tweet)) for tweet in TWEETS),
    "twarc csv": list(map(as_csv, TWEETS)),
    "version 1.1": "\n".join(json.dumps(as_version_1(tweet)) for tweet in TWEETS),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_form_of_tweets_gives_the_same_items(study, content):
    study.load(content)
    full = {"text": LONG.replace("&amp;", "&"), "mentions": "Health_Dept"}
    by_ada = {"author": "ada", "author_id": "1", "created_at": WHEN, "lang": "en"}
    by_bo = by_ada | {"author": "bo", "author_id": "2"}
    assert items(study) == {
        "10": by_ada | full,
        "11": by_bo | full | {"retweet_of": "10", "retweeted_author": "ada", "duplicate_of": "10"},
        "12": by_bo | {"text": "@ada Not in my town", "quote_of": "10", "reply_to": "9", "mentions": "ada"},
    }


def test_without_the_users_everyone_goes_by_number(study):
    study.load(json.dumps({"data": TWEETS, "includes": {"tweets": [ORIGINAL]}}))
    found = items(study)
    assert (found["10"]["author"], found["11"]["retweeted_author"], found["12"]["mentions"]) == (
        "1",
        "1",
        "1",
    )


def test_labels_added_to_tweets_are_gold_and_a_platform_can_be_turned_off(study):
    content = json.dumps(flattened(TWEETS[2]) | {"stance": "anti"})
    study.load(content, "gold")
    assert study.gold() == {"12": ("anti", "imported")}
    study.load(content.replace('"12"', '"13"'), platform="none")
    assert items(study)["13"]["text"] == TWEETS[2]["text"]
