"""The files of the sentence encoder, all-MiniLM-L6-v2: found or downloaded, and checked."""

import hashlib
import os
import sys
from pathlib import Path

from eventlib.corpora.fetch import is_offline
from eventlib.errors import MissingResourceError

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
DIGESTS = {
    NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_REMEDY = (
    "Run `eventlib fetch encoder` with a connection, or set EVENTLIB_ENCODER to a folder that "
    f"holds {NETWORK} and {TOKENIZER} from Hugging Face's {REPOSITORY}"
)


def fetch_encoder() -> dict[str, Path]:
    """Each file's path: in the folder EVENTLIB_ENCODER, or else in Hugging Face's cache."""
    folder = os.environ.get("EVENTLIB_ENCODER")
    paths = {name: Path(folder, name) if folder else _from_hub(name) for name in DIGESTS}
    for name, path in paths.items():
        try:
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
        except OSError as error:
            raise MissingResourceError(f"{path}: {error.strerror}. {_REMEDY}") from error
        if digest != DIGESTS[name]:
            raise MissingResourceError(
                f"{path} is not the encoder's file, as its digest differs. Remove it. {_REMEDY}"
            )
    return paths


def _from_hub(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    if is_offline():
        raise MissingResourceError(
            f"the sentence encoder is not here, and EVENTLIB_OFFLINE is set. {_REMEDY}"
        )
    print(f"Fetching {name} of the encoder {REPOSITORY}. Terms: Apache 2.0.", file=sys.stderr)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:  # The hub passes on whatever its HTTP client raises.
        cause = str(error).partition("\n")[0].rstrip(".")
        raise MissingResourceError(
            f"the sentence encoder could not be downloaded: {cause}. {_REMEDY}"
        ) from error
