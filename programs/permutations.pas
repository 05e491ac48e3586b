{ 全排列：按字典序输出 1 到 n 的所有排列。输入 n，例如 3。
  这是最简单的回溯：选一个、做记号、往下搜、擦掉记号。 }
program permutations;

const
  maxn = 10;

var
  n: integer;
  chosen: array[1..maxn] of integer;  { chosen[k] 是排在第 k 位的数 }
  used: array[1..maxn] of boolean;  { 这个数是不是已经排在前面了 }

procedure output;
var
  k: integer;
begin
  for k := 1 to n - 1 do
    write(chosen[k], ' ');
  writeln(chosen[n]);
end;

{ 前 k - 1 位已经排好，现在排第 k 位 }
procedure search(k: integer);
var
  i: integer;
begin
  if k > n then
    output
  else
    for i := 1 to n do
      if not used[i] then
      begin
        chosen[k] := i;
        used[i] := true;
        search(k + 1);
        used[i] := false;  { 把 i 还回去，它还可以排在别的位置 }
      end;
end;

begin
  readln(n);
  search(1);
end.
