"""Twitter: API v2 responses, and what twarc writes: pages, flattened tweets, CSV and version 1.1."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import unescape

from annotation.corpus.platforms import Platform
from annotation.corpus.readers.cells import as_object, as_objects, cell_text
from annotation.corpus.readers.reading import Record

REFERENCES = {"retweeted": "retweet_of", "quoted": "quote_of", "replied_to": "reply_to"}
COUNTS = ("retweet_count", "reply_count", "like_count", "quote_count")
CSV_SIGN = "referenced_tweets.retweeted.id"
_RETWEET = re.compile(r"RT @(\w+): ")
_MENTION = re.compile(r"(?<![\w@])@(\w{1,15})", re.ASCII)
_LAST_LINK = re.compile(r"(?<=\S)\s+(https://t\.co/\w+)$")
_OWN_FIELDS = re.compile(
    r"(__twarc|article|attachments|author|card_uri|community_id|context_annotations|display_text_range|edit"
    r"|entities|geo|in_reply_to|matching_rules|media_metadata|note_tweet|possibly_sensitive|public_metrics"
    r"|quoted_user|referenced_tweets|reply_settings|retweeted_user|scopes|withheld)($|[._]|name$)"
)
_OWN_V1_FIELDS = re.compile(
    r"(contributors|coordinates|current_user_retweet|display_text_range|edit|editable|entities|extended|favorite"
    r"|favorited|filter_level|full_text|geo|id_str|in_reply_to|is_quote_status|matching_rules|metadata|place"
    r"|possibly_sensitive|quoted_status|retweeted|scopes|source|timestamp_ms|truncated|user|withheld)($|_)"
)


class Tweets(Platform):
    name = "twitter"

    def recognises(self, record: Record) -> bool:
        # An export of Goldloop's keeps the columns of a file that was once imported as a plain table.
        # And Twitter never gives an author as a plain name.
        if "duplicate_of" in record or (isinstance(record.get("author"), str) and CSV_SIGN not in record):
            return False
        if CSV_SIGN in record or ("id_str" in record and isinstance(record.get("user"), dict)):
            return True
        return any(
            "text" in tweet
            and (
                isinstance(record.get("includes"), dict)
                or (tweet is not record and "author_id" in tweet)
                or "newest_id" in as_object(record.get("meta"))
                or ("username" in as_object(tweet.get("author")) and "author_id" in tweet)
                or any(
                    isinstance(tweet.get(name), list | dict)
                    for name in ("__twarc", "edit_history_tweet_ids", "referenced_tweets", "public_metrics")
                )
            )
            for tweet in _tweets(record)
        )

    def convert(self, record: Record) -> Iterator[Record]:
        includes = as_object(record.get("includes"))
        users = {cell_text(user.get("id")): user for user in as_objects(includes.get("users"))}
        others = {cell_text(tweet.get("id")): tweet for tweet in as_objects(includes.get("tweets"))}
        tweets = _tweets(record)
        if not tweets and "errors" in record:
            self.left_out["response", "with an error in place of tweets"] += 1
        for tweet in tweets:
            shaped = (
                _from_csv(tweet) if CSV_SIGN in tweet else _from_v1(tweet) if "id_str" in tweet else tweet
            )
            item = _item(shaped, users, others)
            if not item["text"].strip():
                self.left_out["tweet", "with no text"] += 1
                continue
            # What a researcher added, such as a label, is kept.
            own = _OWN_V1_FIELDS if "id_str" in tweet else _OWN_FIELDS
            yield item | {
                name: cell for name, cell in tweet.items() if not (item.get(name) or own.match(name))
            }


def _tweets(record: Record) -> list[Record]:
    return (
        as_objects(record.get("data")) if "data" in record or not record.keys() & {"id", "text"} else [record]
    )


def _item(tweet: Record, users: dict[str, Record], others: dict[str, Record]) -> Record:
    def username(of: Record) -> str:
        user = as_object(of.get("author")) or users.get(cell_text(of.get("author_id")), {})
        return cell_text(user.get("username"))

    def references(of: Record) -> dict[str, Record]:
        return {
            cell_text(each.get("type")): each | others.get(cell_text(each.get("id")), {})
            for each in as_objects(of.get("referenced_tweets"))
        }

    referenced = references(tweet)
    original = referenced.get("retweeted", {})
    # A retweet's own text is cut short. With the original's, the two are labelled as one.
    written = original if original.get("text") else tweet
    full = as_object(written.get("note_tweet")) or written
    text = unescape(cell_text(full.get("text")))
    prefix = _RETWEET.match(cell_text(tweet.get("text"))) if original else None
    if prefix and written is tweet:
        text = text.removeprefix(prefix[0])
    entities = as_object(full.get("entities"))
    if quoted := references(written).get("quoted"):
        text = _without_link(text, cell_text(quoted.get("id")), as_objects(entities.get("urls")))

    mentioned = {
        cell_text(each.get("username")).casefold(): each for each in as_objects(entities.get("mentions"))
    }
    names = dict.fromkeys(_MENTION.findall(text))
    if username(tweet) or not tweet.get("author_id"):
        source = username(original) or (prefix and prefix[1]) or original.get("author_id")
        mentions = [cell_text(mentioned.get(name.casefold(), {}).get("username")) or name for name in names]
    else:
        # The response names no users, so everyone goes by number.
        ids = {name: cell_text(each.get("id")) for name, each in mentioned.items()}
        source = original.get("author_id") or (prefix and (ids.get(prefix[1].casefold()) or prefix[1]))
        mentions = [ids.get(name.casefold()) or name for name in names]
    own = {"retweeted": original} if original else referenced
    return {
        "id": tweet.get("id"),
        "text": text,
        "author": username(tweet) or tweet.get("author_id"),
        "created_at": tweet.get("created_at"),
        **{column: own.get(kind, {}).get("id") for kind, column in REFERENCES.items()},
        "retweeted_author": source,
        "mentions": "|".join(dict.fromkeys(mentions)),
        "lang": tweet.get("lang"),
        "author_id": tweet.get("author_id"),
        **{name: as_object(tweet.get("public_metrics")).get(name) for name in COUNTS},
    }


def _without_link(text: str, quoted: str, links: list[Record]) -> str:
    """Twitter appends a link to the quoted tweet, which is not among the user's own words."""
    own = [link.get("url") for link in links if f"/status/{quoted}" in cell_text(link.get("expanded_url"))]
    last = _LAST_LINK.search(text)
    return text[: last.start()] if last and (last[1] in own or not links) else text


def _from_csv(row: Record) -> Record:
    references = [
        {"type": kind, "id": row[column]}
        for kind in REFERENCES
        if row.get(column := f"referenced_tweets.{kind}.id")
    ]
    for original in references[:1] if row.get(CSV_SIGN) else ():
        original |= {"author_id": row.get("retweeted_user_id")}
        original |= {"author": {"username": row.get("retweeted_username")}}
    return row | {
        "text": cell_text(row.get("text")).replace("\\n", "\n"),
        "author": {"username": row.get("author.username")},
        "referenced_tweets": references,
        "public_metrics": {name: row.get(f"public_metrics.{name}") for name in COUNTS},
    }


def _from_v1(tweet: Record) -> Record:
    user, whole = as_object(tweet.get("user")), as_object(tweet.get("extended_tweet")) or tweet
    ids = {"quoted": "quoted_status_id_str", "replied_to": "in_reply_to_status_id_str"}
    references = [{"type": kind, "id": tweet[name]} for kind, name in ids.items() if tweet.get(name)]
    if original := as_object(tweet.get("retweeted_status")):
        references.append(_from_v1(original | {"retweeted_status": None}) | {"type": "retweeted"})
    return {
        "id": tweet.get("id_str"),
        "text": whole.get("full_text") or whole.get("text"),
        "author_id": user.get("id_str"),
        "author": {"username": user.get("screen_name")},
        "created_at": tweet.get("created_at"),
        "lang": tweet.get("lang"),
        "entities": {"urls": as_object(whole.get("entities")).get("urls")},
        "referenced_tweets": references,
        "public_metrics": {
            "retweet_count": tweet.get("retweet_count"),
            "like_count": tweet.get("favorite_count"),
        },
    }
