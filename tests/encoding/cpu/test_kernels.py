import pytest
import torch
from torch.nn.functional import gelu

from lcr.encoding.cpu.kernels import Dense, Int8AfterGelu, Int8Dense, PackedDense, can_pack, has_int8

pytestmark = pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
IDENTITY = Dense(torch.eye(4), torch.zeros(4))
EVEN_SAMPLE = torch.tensor([[1.0] * 4, [-1.0] * 4])


def test_sums_do_not_overflow_when_every_weight_and_input_is_at_its_limit():
    dense, inputs = Dense(torch.ones(16, 64), torch.zeros(16)), torch.full((8, 64), 5.0)
    for quantised in (Int8Dense(dense, torch.cat([inputs, -inputs])), Int8AfterGelu(dense)):
        assert torch.allclose(quantised(inputs.clone()), torch.tensor(320.0), rtol=0.01)


def test_each_input_goes_to_its_nearest_level_however_far_it_is_from_the_sample():
    found = Int8Dense(IDENTITY, EVEN_SAMPLE)(torch.tensor([[254, 0.8, 1.2, -5.2], [-254, 0, 3.2, -0.8]]))
    assert torch.allclose(found, torch.tensor([[254.0, 0, 2, -6], [-254, 0, 4, 0]]), atol=1e-3)


def test_a_window_of_zeros_gives_the_bias():
    dense = Dense(torch.eye(4), torch.arange(4.0))
    for quantised in (Int8Dense(dense, EVEN_SAMPLE), Int8AfterGelu(dense)):
        assert torch.allclose(quantised(torch.zeros(2, 4)), dense.bias)


def test_the_gelu_is_the_exact_one_and_follows_the_bias():
    inputs, dense = torch.tensor([[127.0, -4, -3, 1]]), Dense(torch.eye(4), torch.ones(4), gelu=True)
    assert torch.allclose(Int8Dense(dense, EVEN_SAMPLE)(inputs), gelu(inputs + 1), atol=5e-5)


@pytest.mark.parametrize("largest", [-0.75, 0, 0.5, 1.3, 3, 500])
def test_no_output_of_a_gelu_is_out_of_range_and_each_token_has_its_own(largest):
    inputs = gelu(torch.tensor([[-0.7518, -5, -0.1, largest], [1000, 0, 0, 0]]))
    half_a_step = max(largest / 223, 0.17 / 32) / 2
    assert torch.allclose(Int8AfterGelu(IDENTITY)(inputs.clone())[0], inputs[0], atol=half_a_step)


@pytest.mark.skipif(not can_pack(torch.bfloat16), reason="needs a CPU with AVX-512")
@pytest.mark.parametrize("rows", [1, 3, 77, 512, 600])
@pytest.mark.parametrize("with_gelu", [False, True])
def test_a_packed_layer_takes_any_number_of_rows_and_rounds_only_once(rows, with_gelu):
    torch.manual_seed(rows)
    weight, bias, inputs = (torch.randn(shape).bfloat16() for shape in ((96, 64), 96, (rows, 64)))
    expected = Dense(weight.float(), bias.float(), with_gelu)(inputs.float())
    found = PackedDense(Dense(weight, bias, with_gelu))(inputs)
    assert torch.allclose(found.float(), expected, rtol=2**-8, atol=1e-4)
