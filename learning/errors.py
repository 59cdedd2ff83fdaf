"""Failures whose message is fit to show to a user as it is."""


class LearningError(Exception):
    pass


class EncoderUnavailable(LearningError):
    pass


class NotEnoughGold(LearningError):
    pass
