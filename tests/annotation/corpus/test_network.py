from annotation.corpus.network import follow_graph, network_of

POSTS = """id,text,author,created_at,retweet_of,mentions
1,Hello,Ada,2021-01-01,,
2,RT @ada: Hello,bo,2021-01-02,1,ada
3,Yes @Ada,bo,2021-01-03,,
4,One,cy,2021-01-04,,bo
5,Two,@Cy,,,bo|nobody
6,Once @ada,di,2021-01-06,,
7,Hello,,2021-01-07,,
"""


def links(graph):
    return {frozenset(graph.users[user] for user in pair) for pair in graph.pairs}


def test_without_follows_people_are_linked_by_repeated_retweets_and_mentions(make_study):
    study = make_study()
    study.load(POSTS)
    assert links(follow_graph(study.operator.project)) == {frozenset({"ada", "bo"}), frozenset({"bo", "cy"})}


def test_imported_follows_take_their_place_and_every_row_is_a_post(make_study):
    study = make_study()
    study.load(POSTS)
    study.load("follower,followed\nDi,eve\n", "follows")
    graph, network = follow_graph(study.operator.project), network_of(study.operator.project)
    assert links(graph) == {frozenset({"di", "eve"})}
    assert network.users == 5
    assert network.authors[5] == graph.users.index("di")
    assert (network.authors[3] == network.authors[4], network.authors[6]) == (True, -1)
    assert network.rows.tolist() == [0, 1, 2, 3, 4, 5, 0]
    assert network.times[1] - network.times[0] == 24 * 3600
