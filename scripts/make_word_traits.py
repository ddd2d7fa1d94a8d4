"""Make `word-traits.npy` again: facts about each accepted word that the `daily` model uses. No answer history is read.

pip install . wordfreq==3.1.1 lemminflect==0.2.3 onnxruntime 'tokenizers<1' huggingface_hub
python scripts/make_word_traits.py

Then run `make_daily_fit.py`, since the shipped coefficients belong to these columns.
"""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from lemminflect import getAllLemmas
from tokenizers import Tokenizer
from wordfreq import zipf_frequency

from fivefold.models.daily.features import ORIGINAL, OTHER, TERMS, TRAIT_UNIT, TRAIT_WIDTHS, TRAITS_FILE, Words
from fivefold.models.lexicon import UNLISTED_ZIPF, bundled_lexicon

EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
# Model-chosen examples of subjects that a family newspaper avoids.
TOPICS = (
    "porno penis horny naked vulva sexed",
    "death kills abuse rapes wound shoot",
    "tumor ulcer liver colon virus renal",
)


def zipf(word, language="en"):
    return max(zipf_frequency(word, language, wordlist="large"), UNLISTED_ZIPF)


def grammar(word):
    """Whether it is only an inflection of another word, and whether the dictionary lacks it."""
    lemmas = getAllLemmas(word)
    return [bool(lemmas) and all(word not in found for found in lemmas.values()), not lemmas]


def parts(word):
    return [word in getAllLemmas(word).get(part, ()) for part in ("NOUN", "VERB", "ADJ", "ADV")]


def family(word):
    """How common its forms in -s, -ed, -ing and -ly are, beside the word itself."""
    stem = word.removesuffix("e")
    plurals = [word + "s", word + "es", word[:-1] + "ies" if word.endswith("y") else word + "s"]
    forms = [plurals, *([word + ending, stem + ending] for ending in ("ed", "ing", "ly"))]
    return [np.clip(max(map(zipf, spellings)) - zipf(word), -3, 1) / 2 for spellings in forms]


def name_likeness(words):
    """Names are as common in other languages as in English, and cheaper to tokenise with a capital."""
    tokenizer = Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json"))

    def cost(text):
        return sum(np.log(rank + 1000) for rank in tokenizer.encode(f" {text}").ids)

    abroad = [np.median([zipf(word, code) for code in ("de", "fr", "es", "nl", "it")]) - zipf(word) for word in words]
    capital = [cost(word) - cost(word.title()) for word in words]
    return np.column_stack([np.clip(np.add(abroad, 1), -1, 1.5), np.clip(np.divide(capital, 8), -1, 1)])


def embed(words):
    tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDING_MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    session = onnxruntime.InferenceSession(hf_hub_download(EMBEDDING_MODEL, "onnx/model.onnx"))
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(list(words))]
    vectors = np.zeros((len(words), 384))
    for length in set(map(len, tokens)):
        alike = [index for index, ids in enumerate(tokens) if len(ids) == length]
        for batch in np.array_split(alike, len(alike) // 256 + 1):
            ids = np.array([tokens[index] for index in batch])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def log_odds(features, labels, among):
    """A ridge logistic regression, fitted to some of the words and applied to all."""
    design = np.column_stack([features, np.ones(len(features))])
    rows, slopes = design[among], np.zeros(design.shape[1])
    for _ in range(15):
        chance = 1 / (1 + np.exp(-rows @ slopes))
        curvature = (rows.T * chance * (1 - chance)) @ rows + np.eye(len(slopes))
        slopes += np.linalg.solve(curvature, rows.T @ (labels[among] - chance) - slopes)
    return design @ slopes


def main():
    facts = Words(bundled_lexicon("nyt-guesses"))
    words, listed, original = facts.lexicon.words, facts.kinds != OTHER, facts.kinds == ORIGINAL
    traits = {function.__name__: np.array(list(map(function, words)), float) for function in (grammar, parts, family)}
    traits["name"] = name_likeness(words)

    vectors = embed(words)
    vectors -= vectors[listed].mean(axis=0)
    nearness = vectors @ np.array([vectors[facts.lexicon.indices(topic.split())].mean(axis=0) for topic in TOPICS]).T
    traits["topics"] = np.maximum((nearness - nearness[original].mean(axis=0)) / nearness[original].std(axis=0) - 1, 0)
    axes = np.linalg.svd(vectors[listed], full_matrices=False)[2][: TRAIT_WIDTHS["meaning"]]
    meaning = vectors @ (axes.T * np.sign(axes[:, 0]))
    meaning /= meaning[listed, 0].std()

    # How much a word looks like those on the answer lists, and like the originals among them.
    spelt = [term for term in TERMS if term.group in ("frequency", "forms", "repeated_letters")]
    features = np.hstack([*(term.fixed(facts, np.arange(len(words))) for term in spelt), *traits.values()])
    features = np.hstack([features, meaning[:, :32]])
    traits["listed"] = np.minimum(log_odds(features, listed, ~facts.offensive), 1)[:, None] + 4
    traits["typical"] = log_odds(features, original, listed)[:, None] * listed[:, None]
    traits["meaning"] = meaning * listed[:, None]

    table = np.hstack([traits[name] for name in TRAIT_WIDTHS])
    np.save(TRAITS_FILE, np.clip(np.rint(table / TRAIT_UNIT), -127, 127).astype(np.int8))


if __name__ == "__main__":
    main()
