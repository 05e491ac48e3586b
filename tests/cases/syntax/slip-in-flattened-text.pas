top := 1; // 开始 while top < 3 do // 两步 begin route[top] := 3 // 方向 x := x + dx[3]; y := y + dy[3]; // 前进 top = top + 1; // 下一步 end; writeln(n, m);
