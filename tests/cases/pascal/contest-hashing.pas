{$inline on}{$R-,Q-}
program hashing;
const base = 131; modulus = 1000000007;
type matrix = array[0..1, 0..1] of int64;
var
  s: ansistring; h, power: array[0..100] of qword; small: dword; i: longint; m, unity: matrix;
  digits: array[1..40] of 0..9; carry: byte; mask, subset: word;

function part(l, r: longint): qword; inline;
begin part := h[r] - h[l - 1] * power[r - l + 1] end;

function times(const a, b: matrix): matrix;
var i, j, k: longint;
begin
  fillchar(times, sizeof(times), 0);
  for i := 0 to 1 do for j := 0 to 1 do for k := 0 to 1 do
    times[i, j] := (times[i, j] + a[i, k] * b[k, j]) mod modulus
end;

function raised(a: matrix; n: int64): matrix;
begin
  if n = 0 then exit(unity);
  raised := raised(times(a, a), n >> 1);
  if odd(n) then raised := times(raised, a)
end;

begin
  readln(s); power[0] := 1;
  for i := 1 to length(s) do begin
    h[i] := h[i - 1] * base + ord(s[i]); power[i] := power[i - 1] * base;
    small := (small shl 5 + small) xor ord(s[i])
  end;
  writeln(h[length(s)], ' ', h[length(s)] mod modulus, ' ', h[20] and 1023 - 1, ' ', small, ' ', part(1, 4) = part(8, 11));
  unity[0, 0] := 1; unity[1, 1] := 1; m[0, 0] := 1; m[0, 1] := 1; m[1, 0] := 1;
  writeln(raised(m, 1000000000000000000)[0, 1]);
  digits[1] := 1;
  for mask := 1 to 100 do
    for i := 1 to 40 do begin
      carry := digits[i] + digits[i] + carry; digits[i] := carry mod 10; carry := carry div 10
    end;
  for i := 31 downto 1 do write(digits[i]);
  writeln;
  mask := 22; subset := mask;
  repeat write(subset, ':', subset and -subset, ' '); subset := (subset - 1) and mask until subset = mask;
  writeln
end.
