// Gives the live link its turn in each frame, in the editor and in a development build for a desktop.
using UnityEngine;

namespace Stateyard
{
    [AddComponentMenu("")]
    [DefaultExecutionOrder(-30000)]
    sealed class LinkDriver : MonoBehaviour
    {
        static LinkDriver current;
        LiveLink link;
        bool isPaused, hasChangedRunInBackground;
        float timeScaleBeforePause;

        public static bool IsPaused => current != null && current.isPaused;

        public static void Add(string name, IMachine machine)
        {
            bool isDesktop = Application.isEditor || SystemInfo.deviceType == DeviceType.Desktop;
            if (!Debug.isDebugBuild || !Application.isPlaying || !isDesktop || Application.platform == RuntimePlatform.WebGLPlayer)
                return;
            if (current == null)
            {
                current = new GameObject("Stateyard live link").AddComponent<LinkDriver>();
                DontDestroyOnLoad(current.gameObject);
                current.link = new LiveLink(Application.productName);
                if (current.link.Problem != null)
                    Debug.LogWarning("Stateyard's live link is off: " + current.link.Problem);
                // The game must go on while Stateyard's window is in front.
                if (Application.isEditor && !Application.runInBackground)
                    Application.runInBackground = current.hasChangedRunInBackground = true;
            }
            current.link?.Add(name, machine);
        }

        public static void Remove(IMachine machine)
        {
            if (current != null)
                current.link?.Remove(machine);
        }

        // Late, since a change of the time scale takes effect in the next frame.
        void LateUpdate() => SetPaused(link != null && !link.Poll());

        // Also before a reload of the scripts, which would leave the port open.
        void OnDisable()
        {
            SetPaused(false);
            // In the editor, it is the project's own setting.
            if (hasChangedRunInBackground)
                Application.runInBackground = false;
            link?.Dispose();
            link = null;
        }

        void SetPaused(bool shouldPause)
        {
            if (shouldPause == isPaused)
                return;
            isPaused = shouldPause;
            if (shouldPause)
                timeScaleBeforePause = Time.timeScale;
            Time.timeScale = shouldPause ? 0 : timeScaleBeforePause;
        }
    }
}
