// Generates a machine's code when Unity imports its file, and opens that file in Stateyard.
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Callbacks;
using Debug = UnityEngine.Debug;

namespace Stateyard.Editor
{
    // Not a ScriptedImporter, which would have to take every .json file and cannot add scripts.
    sealed class MachineImporter : AssetPostprocessor
    {
        const string ProgramKey = "Stateyard.Program";

        static string Program => EditorPrefs.GetString(ProgramKey, "stateyard");

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            string[] changed = imported.Concat(deleted).Concat(moved).Concat(movedFrom).Where(CodeGenerator.IsMachine).ToArray();
            if (changed.Length == 0 && !deleted.Concat(moved).Any(CodeGenerator.IsCode))
                return;
            // The component keeps its identity, so the scenes that have it keep it.
            for (int at = 0; at < moved.Length; ++at)
            {
                if (!CodeGenerator.IsMachine(movedFrom[at]) || !CodeGenerator.IsMachine(moved[at]))
                    continue;
                MoveGenerated(CodeGenerator.CodePathOf(movedFrom[at]), CodeGenerator.CodePathOf(moved[at]));
                MoveGenerated(CodeGenerator.ComponentPathOf(movedFrom[at]), CodeGenerator.ComponentPathOf(moved[at]));
            }
            var generator = new CodeGenerator(Program, "Library/Stateyard");
            generator.Update(AssetDatabase.GetAllAssetPaths().Where(path => path.StartsWith("Assets/")).ToArray(), changed);
            generator.Errors.ForEach(error => Debug.LogError(error));
            generator.Notes.ForEach(note => Debug.Log(note));
            generator.Written.ForEach(path => AssetDatabase.ImportAsset(path));
        }

        static void MoveGenerated(string from, string to)
        {
            string error = CodeGenerator.IsGenerated(from) ? AssetDatabase.MoveAsset(from, to) : "";
            if (error != "")
                Debug.LogError($"{from} could not be moved with its machine: {error}");
        }

        [OnOpenAsset]
#if UNITY_6000_3_OR_NEWER
        static bool OpenInStateyard(UnityEngine.EntityId asset, int line)
#else
        static bool OpenInStateyard(int asset, int line)
#endif
        {
            string path = AssetDatabase.GetAssetPath(asset);
            if (!CodeGenerator.IsMachine(path))
                return false;
            string editor = Path.Combine(Path.GetDirectoryName(Program), Path.GetFileName(Program).Replace("stateyard", "stateyard-editor"));
            try
            {
                Process.Start(new ProcessStartInfo(editor) { UseShellExecute = false, ArgumentList = { Path.GetFullPath(path) } })?.Dispose();
            }
            catch (Win32Exception)
            {
                Debug.LogError($"The program '{editor}' could not be run. Give the path of Stateyard in Preferences > Stateyard.");
            }
            return true;
        }

        [SettingsProvider]
        static SettingsProvider CreatePreferences() => new SettingsProvider("Preferences/Stateyard", SettingsScope.User)
        {
            guiHandler = _ =>
            {
                string typed = EditorGUILayout.DelayedTextField("Program", Program).Trim().Trim('"');
                if (typed != Program)
                    EditorPrefs.SetString(ProgramKey, typed == "" ? "stateyard" : typed);
            },
        };
    }
}
