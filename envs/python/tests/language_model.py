"""Needs `transformers` and downloads a model of 270 MB, so pytest runs it only when it is named."""

import language_agent
import pytest


@pytest.mark.filterwarnings("ignore")
def test_a_small_real_model_plays_to_the_time_limit():
    model, replies = language_agent.chat_model("HuggingFaceTB/SmolLM2-135M-Instruct"), []

    def reply(prompt):
        replies.append(model(prompt))
        return replies[-1]

    outcome, actions = language_agent.play(reply, max_minutes=0.5, step_loops=168)
    print(*zip(replies, actions, strict=True), sep="\n")
    assert (outcome, len(actions)) == ("draw", 4)
    assert all(replies)
    assert set(actions) != {"wait"}
