"""A checkpoint's policy as a PyTorch module. It needs the `torch` extra. docs/checkpoints.md describes the files."""

import base64
import json
import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.torch
import torch
from torch import Tensor, nn

from pylon_gym._files import write_atomically
from pylon_gym._layout import Array

__all__ = ["Policy"]

_FORMAT = "pylon-gym policy"
_DOCUMENT_KEY = "pylon-gym"
_TENSOR_FILE, _JSON_FILE, _TRAINING_FILE = "policy.safetensors", "policy.json", "training.safetensors"
_PRIVILEGED = ["state", "unitTable"]

_Values = Tensor | Array
_Layer = tuple[Tensor, Tensor]
"""Weights with a row for each input, and biases."""


class Policy(nn.Module):
    """Get one from `Policy.load`.

    `network` is linear layers with a ReLU between each two. Any such `nn.Sequential` may take its place.
    `env_id` and `options` say where it plays, and `greedy` whether it takes its likeliest action.
    """

    def __init__(self, description: Mapping[str, Any], network: nn.Sequential) -> None:
        super().__init__()
        self.network = network
        self.env_id: str = description["env"]
        self.options: dict[str, Any] = description["options"]
        self.greedy: bool = description.get("greedy", False)
        self._spaces = description["spaces"]
        self._arrays = [each for each in self._spaces["observation"] if each["name"] not in _PRIVILEGED]
        self._sizes: list[int] = self._spaces["action"]["sizes"]
        self._is_fight = [each["name"] for each in self._arrays] == ["agents"]
        self._agents: int = self._arrays[0]["shape"][0] if self._is_fight else 1
        self._layers()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Policy":
        """`path` is a checkpoint's folder, or either of its policy files."""
        file = Path(path)
        if file.is_dir():
            file /= _TENSOR_FILE if (file / _TENSOR_FILE).exists() else _JSON_FILE
        try:
            description, layers = _read(file)
            return cls(description, _network_of(layers))
        except KeyError as error:
            raise ValueError(f"{file} is not a whole policy: it has no {error}") from error
        except (ValueError, TypeError, IndexError, RuntimeError, safetensors.SafetensorError) as error:
            raise ValueError(f"{file} is not a valid policy: {error}") from error

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes a checkpoint. It replaces one that it wrote before, but not one of `pylon-gym train`."""
        tensors = {}
        for depth, layer in enumerate(self._layers()):
            for part, values in zip(["weights", "biases"], layer, strict=True):
                tensors[f"layers.{depth}.{part}"] = values.detach().to("cpu", torch.float32, copy=True).contiguous()
        for name, values in tensors.items():
            if not values.isfinite().all():
                raise ValueError(f"The policy cannot be saved, since {name} has numbers that are not finite")
        for name in [_JSON_FILE, _TRAINING_FILE]:
            if Path(folder, name).exists():
                raise FileExistsError(f"{folder} holds another checkpoint's {name}, so choose another folder")
        document = {"format": _FORMAT, "formatVersion": 2, "env": self.env_id, "options": self.options}
        document |= {"spaces": self._spaces, "greedy": self.greedy}
        content = safetensors.torch.save(tensors, {_DOCUMENT_KEY: json.dumps(document)})
        Path(folder).mkdir(parents=True, exist_ok=True)
        with write_atomically(Path(folder, _TENSOR_FILE)) as file:
            file.write(content)

    def forward(self, observation: _Values | Mapping[str, _Values], mask: _Values) -> Tensor:
        """A logit for each position of the flat mask, and the least float where that is masked.

        It takes what an environment gives, for one game or with leading dimensions for many.
        """
        like = next(self.parameters())
        allowed = _tensor_of(mask, like)
        if allowed.shape[-1:] != (sum(self._sizes),):
            raise ValueError(f"The policy needs a mask of {sum(self._sizes)}, not of the shape {tuple(allowed.shape)}")
        games = tuple(allowed.shape[:-1])
        parts = []
        for array in self._arrays:
            values, shape = _tensor_of(_array_in(observation, array["name"]), like), (*games, *array["shape"])
            if values.shape != shape:
                raise ValueError(f'The policy needs "{array["name"]}" of the shape {shape}, not {tuple(values.shape)}')
            parts.append(values)
        inputs = torch.cat([part.reshape(*games, self._agents, -1) for part in [*parts, allowed]], -1)
        logits: Tensor = self.network(inputs).flatten(-2)
        return logits.masked_fill(allowed == 0, torch.finfo(logits.dtype).min)

    def act(self, observation: _Values | Mapping[str, _Values], mask: _Values) -> Array:
        """An action for `step`. Unless it is greedy, it draws from PyTorch's generator."""
        with torch.no_grad():
            components = self(observation, mask).split(self._sizes, -1)
        choices = [logits.argmax(-1) if self.greedy else _draw(logits) for logits in components]
        actions = torch.stack(choices, -1) if self._is_fight or len(choices) > 1 else choices[0]
        return actions.cpu().numpy()

    def _layers(self) -> list[_Layer]:
        """Raises `ValueError` unless a checkpoint can hold the network."""
        modules = list(self.network)
        linear = [each for each in modules[::2] if type(each) is nn.Linear and each.bias is not None]
        if len(modules) != 2 * len(linear) - 1 or any(type(each) is not nn.ReLU for each in modules[1::2]):
            raise ValueError("A checkpoint holds only nn.Linear layers with biases, and an nn.ReLU between each two")
        choices = sum(self._sizes) // self._agents
        inputs = sum(math.prod(array["shape"]) for array in self._arrays) // self._agents + choices
        given = [inputs, *(each.out_features for each in linear)]
        if given != [*(each.in_features for each in linear), choices]:
            widths = ", ".join(f"{each.in_features} to {each.out_features}" for each in linear)
            raise ValueError(f"The layers must lead from {inputs} inputs to {choices} logits, but go {widths}")
        return [(each.weight.T, each.bias) for each in linear]


def _draw(logits: Tensor) -> Tensor:
    return torch.multinomial(logits.softmax(-1).reshape(-1, logits.shape[-1]), 1).reshape(logits.shape[:-1])


def _tensor_of(values: _Values, like: Tensor) -> Tensor:
    # PyTorch warns of an array that is read-only, as a mask may be.
    return values.to(like) if isinstance(values, Tensor) else torch.tensor(values, dtype=like.dtype, device=like.device)


def _array_in(observation: _Values | Mapping[str, _Values], name: str) -> _Values:
    if not isinstance(observation, Mapping):
        return observation
    for key in [name, re.sub("[A-Z]", r"_\g<0>", name).lower()]:
        if key in observation:
            return observation[key]
    raise ValueError(f'The policy needs the array "{name}", and the observation has {", ".join(observation)}')


def _check_format(document: Any, version: int) -> None:
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise ValueError(f'its format is not "{_FORMAT}"')
    if document["formatVersion"] != version:
        raise ValueError(
            f"its format version is {document['formatVersion']}, and such a file is known only in {version}"
        )


def _read(file: Path) -> tuple[dict[str, Any], list[_Layer]]:
    """A file's first bytes tell its format: the upper half of a safetensors header's length is zero."""
    with file.open("rb") as opened:
        is_tensor_file = opened.read(8)[4:] == bytes(4)
    if is_tensor_file:
        with safetensors.safe_open(file, "pt") as tensors:
            document = json.loads((tensors.metadata() or {})[_DOCUMENT_KEY])
            _check_format(document, 2)
            names = [f"layers.{depth}" for depth in range((len(tensors.keys()) + 1) // 2)]
            return document, [(tensors.get_tensor(f"{n}.weights"), tensors.get_tensor(f"{n}.biases")) for n in names]
    document = json.loads(file.read_bytes())
    _check_format(document, 1)
    layers = [(_decode(layer["weights"]), _decode(layer["biases"])) for layer in document["layers"]]
    return document, [(weights.reshape(-1, len(biases)), biases) for weights, biases in layers]


def _decode(text: str) -> Tensor:
    return torch.tensor(np.frombuffer(base64.b64decode(text, validate=True), "<f4"))


def _network_of(layers: list[_Layer]) -> nn.Sequential:
    modules: list[nn.Module] = []
    for weights, biases in layers:
        # On this device a layer draws no first weights, so loading leaves PyTorch's generator as it was.
        linear = nn.Linear(len(weights), len(biases), device="meta")
        linear.load_state_dict({"weight": weights.T.contiguous(), "bias": biases.clone()}, assign=True)
        modules += [linear, nn.ReLU()]
    return nn.Sequential(*modules[:-1])
