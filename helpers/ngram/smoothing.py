"""Language models that leave room for the unseen, judged on held-out counts."""

import numpy as np
import pandas as pd

from helpers.ngram import model as ngram
from helpers.ngram.counts import Ngrams

DISCOUNTS = np.linspace(0.1, 1, 10)


def perplexity(probabilities: np.ndarray | pd.Series, counts: np.ndarray) -> float:
    """exp of the mean negative log probability per token."""
    return float(np.exp(-ngram.log_likelihood(probabilities, counts) / counts.sum()))


def kneser_ney(train: Ngrams, queries: np.ndarray, discount: float | np.ndarray) -> np.ndarray:
    """Interpolated Kneser–Ney: p(last token | those before it) for each row of `queries`."""
    if train.order == 0:
        return np.full(len(queries), 1 / train.size)
    # Tallying distinct n-grams once each counts kinds of neighbour, not occurrences.
    lower = kneser_ney(Ngrams.tally(train.grams[:, 1:], train.size), queries[:, 1:], discount)
    kinds = Ngrams.tally(train.grams[:, :-1], train.size).count(queries[:, :-1])
    total = train.contexts.count(queries[:, :-1])
    kept = np.maximum(train.count(queries) - discount, 0)
    return np.where(total > 0, (kept + discount * kinds * lower) / np.maximum(total, 1), lower)


def tuned_kneser_ney(train: Ngrams, dev: Ngrams, test: Ngrams) -> dict[str, float]:
    """The discount that suits `dev` best, with its perplexity on `dev` and on `test`."""
    on_dev = [perplexity(p, dev.counts) for p in kneser_ney(train, dev.grams, DISCOUNTS[:, None])]
    discount = float(DISCOUNTS[np.argmin(on_dev)])
    on_test = perplexity(kneser_ney(train, test.grams, discount), test.counts)
    return {"setting": discount, "dev": min(on_dev), "test": on_test}


def hold_out(counts: Ngrams) -> list[Ngrams]:
    """Send each occurrence to train, dev or test at random, with chances 0.8, 0.1 and 0.1."""
    random = np.random.RandomState(0)
    held = random.binomial(counts.counts, 0.2)
    dev = random.binomial(held, 0.5)
    return [
        Ngrams.tally(counts.grams, counts.size, part)
        for part in (counts.counts - held, dev, held - dev)
    ]


def compare(counts: Ngrams, weighted: str, sentence_weight: float | None) -> pd.DataFrame:
    """Dev and test perplexity of each model, with its discount or its λ for the `weighted` model.

    Empty if there are too few counts to hold any out.
    """
    train, dev, test = parts = hold_out(counts)
    if not all(len(part.counts) for part in parts):
        return pd.DataFrame()

    def models(pairs: np.ndarray) -> tuple[pd.Series, pd.Series]:
        unigram = (train.last(1).count(pairs[:, 1:]) + 1) / (train.counts.sum() + train.size)
        bigram = train.count(pairs) / np.maximum(train.contexts.count(pairs[:, :1]), 1)
        return ngram.ordered(pd.DataFrame({"unigram": unigram, "bigram": bigram}), weighted)

    on_dev, on_test = models(dev.grams), models(test.grams)
    weights = {
        "unigram": float(weighted == "unigram"),
        "bigram": float(weighted == "bigram"),
        "mixture, λ from the sentence": sentence_weight,
        "mixture, λ from dev": ngram.best_weight(*on_dev, dev.counts),
    }
    rows = {
        name: {
            "setting": weight,
            "dev": perplexity(ngram.mixture(*on_dev, weight), dev.counts),
            "test": perplexity(ngram.mixture(*on_test, weight), test.counts),
        }
        for name, weight in weights.items()
        if weight is not None
    }
    rows["Kneser–Ney"] = tuned_kneser_ney(train, dev, test)
    return pd.DataFrame(rows).T.rename_axis("model")
