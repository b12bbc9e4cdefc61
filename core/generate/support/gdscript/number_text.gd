# Spells a number as every other target does. Godot's own spelling is not always the shortest that reads back the same.
class NumberText_:
	# The number is rest / unit. Any within below / unit and above / unit of it would be read as the same.
	# Each is a whole number in words of 32 bits, the lowest first.
	var words: int
	var rest: PackedInt64Array
	var unit: PackedInt64Array
	var power: int = 0

	static func spell(number: float) -> String:
		var minus: String = "-" if number < 0.0 else ""
		var size: float = absf(number)
		if not is_finite(size):
			return "nan" if is_nan(size) else minus + "inf"
		if size < 1e18 and size == floorf(size):
			return minus + str(int(size))
		var finder: NumberText_ = NumberText_.new()
		var digits: String = finder.find_digits(size)
		var point: int = finder.power
		if point < -5 or point > 21:
			var fraction: String = "" if digits.length() == 1 else "." + digits.substr(1)
			return "%s%s%se%s%02d" % [minus, digits[0], fraction, "+" if point > 0 else "-", absi(point - 1)]
		if point <= 0:
			return minus + "0." + "0".repeat(-point) + digits
		return minus + (digits.rpad(point, "0") if point >= digits.length() else digits.insert(point, "."))

	# The fewest digits that read back as the same number, which is 0.DIGITS times ten to the power.
	func find_digits(size: float) -> String:
		var bits: int = PackedFloat64Array([size]).to_byte_array().decode_s64(0)
		var exponent: int = bits >> 52
		var fraction: int = bits & ((1 << 52) - 1)
		var shift: int = maxi(exponent, 1) - 1075
		var up: int = maxi(shift, 0)
		var is_exact: bool = size >= 1e18 and size < 1e21
		words = (absi(shift) >> 5) + 4
		rest = shifted(fraction if exponent == 0 else fraction | (1 << 52), up + 2)
		unit = shifted(1, up - shift + 2)
		var above: PackedInt64Array = shifted(0 if is_exact else 2, up)
		var below: PackedInt64Array = shifted(0 if is_exact else 1 if fraction == 0 and exponent > 1 else 2, up)
		var edge: int = 0 if bits & 1 == 0 or is_exact else 1
		while compare(sum(rest, 1, above, 1), unit) >= edge:
			unit = sum(unit, 10, unit, 0)
			power += 1
		var digits: String = ""
		var is_enough: bool = false
		while not is_enough:
			rest = sum(rest, 10, rest, 0)
			below = sum(below, 10, below, 0)
			above = sum(above, 10, above, 0)
			var digit: int = 0
			while compare(rest, unit) >= 0:
				rest = sum(rest, 1, unit, -1)
				digit += 1
			var may_stay: bool = compare(below, rest) >= edge
			var may_rise: bool = compare(sum(rest, 1, above, 1), unit) >= edge
			if may_rise and (not may_stay or compare(sum(rest, 1, rest, 1), unit) >= 1 - digit % 2):
				digit += 1
			if digits == "" and digit == 0:
				power -= 1
			else:
				digits += str(digit)
			is_enough = may_stay or may_rise
		return digits

	func shifted(number: int, shift: int) -> PackedInt64Array:
		var big: PackedInt64Array = []
		big.resize(words)
		for bit: int in 53:
			big[(shift + bit) >> 5] |= ((number >> bit) & 1) << ((shift + bit) & 31)
		return big

	func sum(left: PackedInt64Array, times: int, right: PackedInt64Array, right_times: int) -> PackedInt64Array:
		var big: PackedInt64Array = []
		var carry: int = 0
		for at: int in words:
			carry += left[at] * times + right[at] * right_times
			big.append(carry & 0xFFFFFFFF)
			carry = -1 if carry < 0 else carry >> 32
		return big

	func compare(left: PackedInt64Array, right: PackedInt64Array) -> int:
		var at: int = words - 1
		while at > 0 and left[at] == right[at]:
			at -= 1
		return signi(left[at] - right[at])
